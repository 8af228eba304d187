// Takes the place of the webjar's script of this name. It signs the visitor in to both APIs.
window.addEventListener("load", async () => {
  document.title = "Baton API";
  const { token } = await (await fetch("../token")).json();
  const swaggerUi = Reflect.get(window, "SwaggerUIBundle");
  const ui = swaggerUi({
    url: new URL("../../openapi.yaml", location.href).href,
    dom_id: "#swagger-ui",
    validatorUrl: null,
    tryItOutEnabled: true,
    onComplete() {
      ui.preauthorizeApiKey("userJwt", token);
      ui.preauthorizeApiKey("apiKey", "demo-api-key-not-for-production-use");
    },
  });
});
