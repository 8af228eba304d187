package broken.application.port.out;

/**
 * Violates the architecture rules on purpose: it is a class in the port package, and an exception
 * that is neither final nor sealed.
 */
public class NonInterfacePort extends RuntimeException {}
