package dev.baton.bootstrap.config;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.stereotype.Component;

/**
 * Rejects key fields and tenant ids that were not parsed as strings. YAML parses {@code 007} as 7
 * and {@code no} as false, which would bind a key to a different tenant.
 */
@Component
class QuotedValueBindHandlerAdvisor implements ConfigurationPropertiesBindHandlerAdvisor {
  @Override
  public BindHandler apply(BindHandler next) {
    return new AbstractBindHandler(next) {
      @Override
      public @Nullable Object onSuccess(
          ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        ConfigurationProperty property = context.getConfigurationProperty();
        ConfigurationException.require(
            !name.toString().matches("baton\\.(keys.*\\.\\w+|.*\\.domain-id)")
                || property == null
                || property.getValue() instanceof CharSequence,
            name
                + " was parsed as a number or boolean, which can change its value. Put it in"
                + " quotes.");
        return super.onSuccess(name, target, context, result);
      }
    };
  }
}
