package dev.eventwright.spring;

import java.util.Map;

/**
 * A health indicator's answer. Spring Boot 3 and 4 each have a type of their own for it.
 *
 * @param status the code of a status, such as {@code UP}
 */
record HealthReport(String status, Map<String, Object> details) {}
