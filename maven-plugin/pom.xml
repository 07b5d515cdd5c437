<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.eventwright</groupId>
    <artifactId>eventwright-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>eventwright-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Eventwright Maven plugin</name>
  <description>Checks contracts and generates Java in a Maven build.</description>

  <prerequisites>
    <maven>3.8.7</maven>
  </prerequisites>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-schema-tools</artifactId>
    </dependency>
    <dependency>
      <groupId>org.sonatype.plexus</groupId>
      <artifactId>plexus-build-api</artifactId>
      <version>0.0.7</version>
    </dependency>
    <!-- plexus-build-api needs it, and Maven 3.9 no longer supplies it. -->
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.8.7</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.16.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Named first, so that it runs before the descriptor that shares its phase. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <goalPrefix>eventwright</goalPrefix>
        </configuration>
        <executions>
          <!-- One phase early, so that sibling modules find the plugin under `mvn compile` too. -->
          <execution>
            <id>default-descriptor</id>
            <phase>compile</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
