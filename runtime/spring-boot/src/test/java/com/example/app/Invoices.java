package com.example.app;

import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

/** A Spring Data repository. */
public interface Invoices extends JpaRepository<Invoice, UUID> {}
