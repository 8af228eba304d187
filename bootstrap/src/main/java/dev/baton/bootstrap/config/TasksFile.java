package dev.baton.bootstrap.config;

import static java.util.Objects.requireNonNullElse;

import dev.baton.application.service.task.SyncTasksFileUseCase;
import dev.baton.domain.Invalid;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.TaskBatch;
import dev.baton.web.in.http.FieldValue;
import dev.baton.web.in.http.Fields;
import dev.baton.web.in.task.TaskBatchParser;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.io.ApplicationResourceLoader;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** The operator's YAML file of task definitions, which have the same fields as in the admin API. */
public record TasksFile(String name, Resource content) {

  private static final int MAX_CHARACTERS = 16_000_000;

  public static TasksFile fromLocation(String location) {
    return new TasksFile(
        location,
        ApplicationResourceLoader.get(new DefaultResourceLoader(), true).getResource(location));
  }

  public SyncTasksFileUseCase.LoadResult loadInto(
      SyncTasksFileUseCase syncUseCase, EvaluatorRegistry evaluators) {
    return read(evaluators, syncUseCase::loadFile);
  }

  /**
   * Passes the file's digest and its tasks to {@code consumer}, and reports any error with the
   * file's name.
   */
  <T> T read(EvaluatorRegistry evaluators, BiFunction<String, TaskBatch, T> consumer) {
    try (DigestInputStream in =
        new DigestInputStream(content.getInputStream(), DigestUtils.getSha256Digest())) {
      Fields file =
          new FieldValue("The file", requireNonNullElse(createYamlParser().load(in), Map.of()))
              .asFields();
      TaskBatch batch = new TaskBatchParser(evaluators).parseDocument(file, List.of());
      return consumer.apply(HexFormat.of().formatHex(in.getMessageDigest().digest()), batch);
    } catch (IOException e) {
      throw createLoadError(
          "It cannot be read from " + Path.of("").toAbsolutePath() + ": " + e.getMessage());
    } catch (YAMLException | NumberFormatException e) {
      throw createLoadError(
          e.getCause() instanceof CharacterCodingException
              ? "It is not UTF-8. Save it as UTF-8."
              : e.getMessage());
    } catch (Invalid | InvalidTasksException e) {
      throw createLoadError(e.getMessage());
    }
  }

  private ConfigurationException createLoadError(@Nullable String detail) {
    return new ConfigurationException("The tasks file " + name + " cannot be loaded.\n" + detail);
  }

  /**
   * Creates a parser that keeps scalars as strings for each field to convert, because YAML would
   * parse the case id 007 as 7. Only in {@code meta}, which is not converted, do JSON numbers and
   * booleans get their types.
   */
  private static Yaml createYamlParser() {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    options.setCodePointLimit(MAX_CHARACTERS);
    options.setMaxAliasesForCollections(TaskBatchParser.MAX_TASKS);
    Resolver textOnlyResolver =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
          }
        };
    DumperOptions unused = new DumperOptions();
    return new Yaml(
        new TypedMetaConstructor(options),
        new Representer(unused),
        unused,
        options,
        textOnlyResolver);
  }
}
