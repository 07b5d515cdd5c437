package dev.eventwright.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a transaction's work and its connection. The transaction's events wait in memory
 * until the commit, so whatever ends it must not go unseen.
 */
final class ConnectionGuard {
  private final Connection guarded;
  private @Nullable OutboxTransaction transaction;

  private ConnectionGuard(Connection connection) {
    guarded = guard(Connection.class, connection);
  }

  /** Returns a transaction whose connection is guarded. */
  static OutboxTransaction join(
      Connection connection, Function<Connection, OutboxTransaction> join) {
    ConnectionGuard guard = new ConnectionGuard(connection);
    OutboxTransaction transaction = join.apply(guard.guarded);
    guard.transaction = transaction;
    return transaction;
  }

  private <T> T guard(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            ConnectionGuard.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> invoke(proxy, target, method, arguments)));
  }

  private @Nullable Object invoke(
      Object proxy, Object target, Method method, Object @Nullable [] arguments) throws Throwable {
    String name = method.getName();
    Object first = arguments == null ? null : arguments[0];
    if (name.equals("equals")) {
      return proxy == first;
    }
    if (name.equals("getConnection")) {
      return guarded;
    }
    if (target instanceof Connection && name.equals("close")) {
      return null;
    }
    if (name.equals("commit")
        || (name.equals("rollback") && first == null)
        || (name.equals("setAutoCommit") && Objects.equals(first, true))) {
      throw new SQLException(
          "Do not call "
              + name
              + " here. The transaction commits when your code returns, and rolls back when it throws.",
          "25000");
    }
    boolean takesSql =
        name.startsWith("prepare") || name.startsWith("execute") || name.equals("addBatch");
    if (takesSql && first instanceof String sql && transaction().dialect.mayCommit(sql)) {
      // Once the events are rows, the database commits them along with the rest.
      transaction().stopHolding();
    }
    Object result = call(target, method, arguments);
    return result instanceof Statement && Statement.class.isAssignableFrom(method.getReturnType())
        ? guard(method.getReturnType(), result)
        : result;
  }

  private @Nullable Object call(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof SQLException failure) {
        transaction().statementFailed(failure);
      }
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private OutboxTransaction transaction() {
    return Objects.requireNonNull(transaction);
  }
}
