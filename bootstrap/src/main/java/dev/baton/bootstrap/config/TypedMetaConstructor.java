package dev.baton.bootstrap.config;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Parses the unquoted numbers and booleans inside {@code meta} with their JSON types. */
final class TypedMetaConstructor extends SafeConstructor {
  private static final Map<String, Tag> TAGS_BY_REGEX =
      Map.of(
          "true|false", Tag.BOOL, "-?(0|[1-9]\\d*)", Tag.INT, "-?(0|[1-9]\\d*)\\.\\d+", Tag.FLOAT);

  private final Set<Node> visitedNodes = new HashSet<>();

  TypedMetaConstructor(LoaderOptions options) {
    super(options);
  }

  @Override
  protected void constructMapping2ndStep(MappingNode node, Map<Object, Object> mapping) {
    flattenMapping(node);
    for (NodeTuple field : node.getValue()) {
      if (field.getKeyNode() instanceof ScalarNode name && name.getValue().equals("meta")) {
        assignTags(field.getValueNode());
      }
    }
    super.constructMapping2ndStep(node, mapping);
  }

  private void assignTags(Node node) {
    if (node instanceof ScalarNode value && value.isPlain()) {
      TAGS_BY_REGEX.keySet().stream()
          .filter(value.getValue()::matches)
          .map(TAGS_BY_REGEX::get)
          .forEach(value::setTag);
    } else if (node instanceof CollectionNode<?> collection && visitedNodes.add(node)) {
      collection
          .getValue()
          .forEach(item ->
              assignTags(item instanceof NodeTuple field ? field.getValueNode() : (Node) item));
    }
  }
}
