package com.example.app;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.Transient;
import java.util.UUID;

/** An entity whose update a test can watch. */
@Entity
public class Invoice {
  @Id UUID id = UUID.randomUUID();

  @Column(unique = true)
  String number;

  @Transient Runnable whenUpdated = () -> {};

  static Invoice numbered(String number) {
    Invoice invoice = new Invoice();
    invoice.number = number;
    return invoice;
  }

  @PostUpdate
  void updated() {
    whenUpdated.run();
  }
}
