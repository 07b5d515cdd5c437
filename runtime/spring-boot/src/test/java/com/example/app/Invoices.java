package com.example.app;

import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

public interface Invoices extends JpaRepository<Invoice, UUID> {}
