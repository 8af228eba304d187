package dev.baton.web.in.security;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.jca.JCAContext;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.util.Base64URL;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Set;

/**
 * Verifies signatures with the JDK's Ed25519. The Nimbus verifier requires Tink, which adds a
 * second protobuf dependency.
 */
record Ed25519Verifier(PublicKey key) implements JWSVerifier {
  /** The X.509 encoding prefix that precedes the 32 key bytes (RFC 8410). */
  private static final String X509_PREFIX = "302a300506032b6570032100";

  static Ed25519Verifier of(OctetKeyPair jwk) throws GeneralSecurityException {
    byte[] encoded =
        HexFormat.of().parseHex(X509_PREFIX + HexFormat.of().formatHex(jwk.getDecodedX()));
    return new Ed25519Verifier(
        KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(encoded)));
  }

  @Override
  public boolean verify(JWSHeader header, byte[] signingInput, Base64URL signature)
      throws JOSEException {
    try {
      Signature verifier = Signature.getInstance("Ed25519");
      verifier.initVerify(key);
      verifier.update(signingInput);
      return header.getCriticalParams() == null && verifier.verify(signature.decode());
    } catch (GeneralSecurityException e) {
      throw new JOSEException("Ed25519 signature verification failed", e);
    }
  }

  @Override
  public Set<JWSAlgorithm> supportedJWSAlgorithms() {
    return Set.of(JWSAlgorithm.EdDSA, JWSAlgorithm.Ed25519);
  }

  @Override
  public JCAContext getJCAContext() {
    return new JCAContext();
  }
}
