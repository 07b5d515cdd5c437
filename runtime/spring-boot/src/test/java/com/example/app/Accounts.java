package com.example.app;

import com.example.shop.events.InvoiceIssued;
import com.example.shop.events.InvoiceIssuedPublisher;
import org.springframework.transaction.annotation.Transactional;

/** The service that the manual shows. */
public class Accounts {
  private final Invoices invoices;
  private final InvoiceIssuedPublisher events;

  Accounts(Invoices invoices, InvoiceIssuedPublisher events) {
    this.invoices = invoices;
    this.events = events;
  }

  @Transactional
  public void issue(InvoiceIssued invoice) {
    invoices.save(Invoice.numbered(invoice.invoiceId()));
    events.publish(invoice);
  }
}
