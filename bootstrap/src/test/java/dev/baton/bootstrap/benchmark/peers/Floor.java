package dev.baton.bootstrap.benchmark.peers;

import reactor.netty.http.server.HttpServer;

/** The lower bound for the cost of a heartbeat on this stack: Reactor Netty echoing the request. */
public final class Floor {
  private Floor() {}

  public static void main(String[] arguments) {
    HttpServer.create()
        .host("127.0.0.1")
        .port(Integer.parseInt(arguments[0].replaceAll("\\D", "")))
        .route(routes ->
            routes.post(
                "/api/growth/sessions/-/heartbeat",
                (request, response) ->
                    response
                        .header("content-type", "application/json")
                        .send(request.receive().aggregate().retain())))
        .bindNow()
        .onDispose()
        .block();
  }
}
