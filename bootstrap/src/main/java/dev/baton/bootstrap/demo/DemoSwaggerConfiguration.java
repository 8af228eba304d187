package dev.baton.bootstrap.demo;

import java.io.IOException;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;

/** Serves Swagger UI from its webjar, at {@code /demo/swagger/index.html}. */
@Configuration(proxyBeanMethods = false)
@Profile("demo")
class DemoSwaggerConfiguration implements WebFluxConfigurer {
  private final String version;

  DemoSwaggerConfiguration() throws IOException {
    this.version =
        PropertiesLoaderUtils.loadAllProperties(
                "META-INF/maven/org.webjars/swagger-ui/pom.properties")
            .getProperty("version");
  }

  @Override
  public void addResourceHandlers(ResourceHandlerRegistry registry) {
    registry
        .addResourceHandler("/demo/swagger/**")
        .addResourceLocations(
            "classpath:/demo/swagger/",
            "classpath:/META-INF/resources/webjars/swagger-ui/" + version + "/");
  }
}
