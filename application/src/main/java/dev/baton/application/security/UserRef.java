package dev.baton.application.security;

import java.util.Optional;

/**
 * A user as specified in a backend request. The caller's {@link ApiKey} resolves it to a user id.
 */
public record UserRef(Optional<String> tenantId, String iamId) {}
