package dev.eventwright.rabbitmq;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** Stands between a client and the tests' broker, as a network that can fail. */
final class FaultyRelay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final Set<Socket> frozen = ConcurrentHashMap.newKeySet();
  private volatile boolean refusing;
  private volatile boolean swallowing;

  FaultyRelay(int brokerPort) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = server.accept();
            if (refusing) {
              client.close();
            } else {
              Socket broker = new Socket("127.0.0.1", brokerPort);
              inBackground(() -> copy(client, broker));
              inBackground(() -> copy(broker, client));
            }
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  /** Ends every connection, and each new one. */
  void refuse() throws IOException {
    refusing = true;
    for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
      socket.close();
    }
  }

  /** Keeps connections open, and passes nothing on. */
  void swallow() {
    swallowing = true;
  }

  /** Stops reading from the present connections, and leaves them open. New ones work. */
  void freeze() {
    frozen.addAll(sockets);
  }

  void accept() {
    swallowing = false;
    refusing = false;
  }

  @Override
  public void close() throws IOException {
    refuse();
    server.close();
  }

  private void copy(Socket from, Socket to) throws IOException {
    sockets.add(from);
    to.setTcpNoDelay(true);
    try (to) {
      byte[] buffer = new byte[8192];
      for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
        while (frozen.contains(from) && !from.isClosed()) {
          LockSupport.parkNanos(10_000_000);
        }
        if (!swallowing) {
          to.getOutputStream().write(buffer, 0, read);
        }
      }
    }
  }

  private static void inBackground(Pump pump) {
    Thread thread =
        new Thread(
            () -> {
              try {
                pump.run();
              } catch (IOException closed) {
                // That is how each of these threads ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private interface Pump {
    void run() throws IOException;
  }
}
