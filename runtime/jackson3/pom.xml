<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.eventwright</groupId>
    <artifactId>eventwright-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>eventwright-jackson3</artifactId>
  <name>Eventwright for Jackson 3</name>
  <description>Has a Jackson 3 mapper read and write generated types as their contracts say.</description>

  <properties>
    <java.module>dev.eventwright.jackson3</java.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-jackson-common</artifactId>
    </dependency>
    <!-- The application chooses its version. -->
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson3.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
