// An OpenID provider on loopback. Usage: node provider.js PORT PRIVATE_JWK_SET
import Provider from "oidc-provider";

const port = Number(process.argv[2]);
const jwks = JSON.parse(process.argv[3]);
const [{ alg, kid }] = jwks.keys;

new Provider(`http://127.0.0.1:${port}`, {
  jwks,
  clients: [
    {
      client_id: "ada",
      client_secret: "for-tests",
      token_endpoint_auth_method: "client_secret_post",
      id_token_signed_response_alg: alg,
      grant_types: ["client_credentials"],
      response_types: [],
    },
  ],
  features: {
    clientCredentials: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: (_context, resource) => ({
        scope: "",
        audience: resource.replace("urn:api:", ""),
        accessTokenFormat: "jwt",
        jwt: { sign: { alg, kid } },
      }),
    },
  },
}).listen(port, "127.0.0.1");
