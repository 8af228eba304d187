package broken.persistence;

import broken.web.LayerViolatingController;
import dev.baton.application.service.user.EraseUserDataUseCase;
import jakarta.persistence.Entity;

/**
 * Violates the architecture rules on purpose: it is a public entity that depends on a use case and
 * on the web adapter.
 */
@Entity
public class PublicEntity {
  LayerViolatingController controller;
  EraseUserDataUseCase useCase;
}
