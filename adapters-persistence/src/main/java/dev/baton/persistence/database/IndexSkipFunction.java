package dev.baton.persistence.database;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.FunctionContributor;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.type.StandardBasicTypes;

/**
 * Registers {@code index_skip(column, :text)}, a {@code >} comparison that skips the index entries
 * equal to {@code text}. Given {@code >}, H2 scans them, so it gets the successor of {@code text}
 * in its binary collation as an inclusive bound.
 */
public final class IndexSkipFunction implements FunctionContributor {
  @Override
  public void contributeFunctions(FunctionContributions functions) {
    functions
        .getFunctionRegistry()
        .registerPattern(
            "index_skip",
            functions.getDialect() instanceof PostgreSQLDialect
                ? "?1 > ?2"
                : "?1 >= concat(?2, char(0))",
            functions
                .getTypeConfiguration()
                .getBasicTypeRegistry()
                .resolve(StandardBasicTypes.BOOLEAN));
  }
}
