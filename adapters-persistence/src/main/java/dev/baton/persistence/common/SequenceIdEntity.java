package dev.baton.persistence.common;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.SequenceGenerator;
import org.jspecify.annotations.Nullable;

/** An entity whose id comes from the shared sequence, so that inserting it needs no prior query. */
@MappedSuperclass
public abstract class SequenceIdEntity {
  @Id
  @GeneratedValue(generator = "row_ids")
  @SequenceGenerator(name = "row_ids", sequenceName = "row_ids", allocationSize = 10_000)
  private @Nullable Long id;

  protected long getId() {
    return requireNonNull(id);
  }
}
