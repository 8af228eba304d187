package dev.baton.bootstrap.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.web.support.ApiClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends an HTTP request on a raw socket, to simulate clients that disconnect before the response.
 */
public final class RawHttpRequest {
  private RawHttpRequest() {}

  public static Socket send(ApiClient api, String method, String path, Object body)
      throws IOException {
    byte[] json = JsonMapper.shared().writeValueAsBytes(body);
    StringBuilder head =
        new StringBuilder(method + " " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n");
    api.headers().forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    head.append("Content-Length: " + json.length + "\r\n\r\n");
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), api.baseUri().getPort());
    socket.getOutputStream().write((head + new String(json, UTF_8)).getBytes(UTF_8));
    return socket;
  }
}
