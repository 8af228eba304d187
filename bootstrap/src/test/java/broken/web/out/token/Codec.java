package broken.web.out.token;

/** An outbound adapter that the violating controller depends on. */
public record Codec() {}
