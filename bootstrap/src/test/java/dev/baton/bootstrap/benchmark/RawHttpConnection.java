package dev.baton.bootstrap.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** A keep-alive HTTP connection with low client-side CPU overhead. */
final class RawHttpConnection implements AutoCloseable {
  private final Socket socket;
  private final InputStream in;

  RawHttpConnection(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    in = new BufferedInputStream(socket.getInputStream());
  }

  /**
   * Sends a POST, or a GET if {@code body} is empty, and returns the response body for any status.
   */
  String sendRequest(String path, String bearer, String body) {
    String request =
        (body.isEmpty() ? "GET " : "POST ")
            + path
            + " HTTP/1.1\r\nHost: localhost\r\n"
            + (bearer.isEmpty() ? "" : "Authorization: Bearer " + bearer + "\r\n")
            + (body.isEmpty()
                ? ""
                : "Content-Type: application/json\r\nContent-Length: " + body.length() + "\r\n")
            + "\r\n"
            + body;
    try {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      int length = 0;
      for (String line = readLine(); !line.isEmpty(); line = readLine()) {
        if (line.regionMatches(true, 0, "content-length:", 0, 15)) {
          length = Integer.parseInt(line.substring(15).strip());
        }
      }
      return new String(in.readNBytes(length), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Sends a heartbeat with the token from {@code reply} and the JSON fields in {@code extraFields}.
   */
  String sendHeartbeat(String reply, String extraFields) {
    int from = reply.indexOf("\"session_id\":\"");
    return sendRequest(
        "/api/growth/sessions/-/heartbeat",
        "",
        "{" + reply.substring(from, reply.indexOf('"', from + 14) + 1) + extraFields + "}");
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException();
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }
}
