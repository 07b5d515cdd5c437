<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.eventwright</groupId>
    <artifactId>eventwright-bom</artifactId>
    <version>0.2.0</version>
    <relativePath>../../runtime/bom/pom.xml</relativePath>
  </parent>

  <!-- https://docs.gradle.org/current/userguide/plugins.html#sec:plugin_markers -->
  <artifactId>dev.eventwright.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <name>Eventwright Gradle plugin marker</name>
  <description>Leads Gradle from the plugin id dev.eventwright to its jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-gradle-plugin</artifactId>
      <version>0.2.0</version>
    </dependency>
  </dependencies>
</project>
