package dev.eventwright.rabbitmq;

import com.rabbitmq.client.AMQP;

/** A message to publish. The empty exchange routes to the queue that the routing key names. */
@SuppressWarnings("ArrayRecordComponent") // The client takes the array, and nothing compares these.
record OutgoingMessage(
    String exchange, String routingKey, AMQP.BasicProperties properties, byte[] body) {}
