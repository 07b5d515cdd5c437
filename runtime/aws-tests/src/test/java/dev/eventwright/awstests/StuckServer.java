package dev.eventwright.awstests;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that accepts connections, and never finishes an answer. */
final class StuckServer implements AutoCloseable {
  enum Fault {
    SILENT,
    NOT_READING,
    TRICKLING_HEADERS,
    TRICKLING_BODY,
    STOPPING_IN_THE_BODY
  }

  final Loopback address;
  final List<Socket> connections = new CopyOnWriteArrayList<>();
  final CompletableFuture<Void> connected = new CompletableFuture<>();
  private final ServerSocket server = new ServerSocket();

  StuckServer(Fault fault) throws IOException {
    // A small window, so that a large request blocks its writer.
    server.setReceiveBufferSize(1024);
    server.bind(new InetSocketAddress("127.0.0.1", 0));
    address = new Loopback(server.getLocalPort());
    untilClosed(
        () -> {
          while (true) {
            Socket connection = server.accept();
            connections.add(connection);
            connected.complete(null);
            untilClosed(() -> serve(connection, fault));
          }
        });
  }

  private static void serve(Socket connection, Fault fault) throws Exception {
    if (fault == Fault.NOT_READING) {
      return;
    }
    untilClosed(() -> connection.getInputStream().transferTo(OutputStream.nullOutputStream()));
    if (fault == Fault.SILENT) {
      return;
    }
    OutputStream out = connection.getOutputStream();
    String rest = fault == Fault.TRICKLING_HEADERS ? "X-Slow: " : "Content-Length: 100000\r\n\r\n ";
    out.write(("HTTP/1.1 200 OK\r\n" + rest).getBytes(US_ASCII));
    while (fault != Fault.STOPPING_IN_THE_BODY) {
      out.write(' ');
      Thread.sleep(50);
    }
  }

  private static void untilClosed(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (Exception closed) {
                // The test is over, or the client gave up.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket connection : connections) {
      connection.close();
    }
  }

  private interface Work {
    void run() throws Exception;
  }
}
