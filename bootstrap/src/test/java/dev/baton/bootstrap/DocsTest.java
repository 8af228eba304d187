package dev.baton.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");

  static Stream<Path> listPages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(Stream.of(Path.of("../README.md")), docs.filter(Files::isRegularFile))
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("listPages")
  void linksResolveToExistingFilesAndHeadings(Path page) throws IOException {
    Matcher link = LINK.matcher(Files.readString(page));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(DocsTest::toAnchor))
            .contains(link.group(2));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "scroll-evaluator/src/main/java/com/example/scroll/Scroll.java",
        "scroll-evaluator/src/test/java/com/example/scroll/ScrollTest.java",
        "evaluator-recipes/src/main/java/com/example/recipes/Spend.java",
        "evaluator-recipes/src/main/java/com/example/recipes/Slides.java",
        "evaluator-recipes/src/main/java/com/example/recipes/Electives.java",
        "evaluator-recipes/src/test/java/com/example/recipes/SpendTest.java"
      })
  void tutorialContainsExampleSource(String file) throws IOException {
    String source = Files.readString(Path.of("../examples", file));
    assertThat(Files.readString(Path.of("../docs/evaluators.md")))
        .contains(source.substring(source.indexOf("\n\n", source.lastIndexOf("import ")) + 2));
  }

  @Test
  void tutorialContainsExamplePom() throws IOException {
    assertThat(Files.readString(Path.of("../docs/evaluators.md")))
        .contains(Files.readString(Path.of("../examples/scroll-evaluator/pom.xml")));
  }

  private static String toAnchor(String heading) {
    return heading.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT);
  }
}
