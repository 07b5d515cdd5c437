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

  <artifactId>eventwright-opentelemetry</artifactId>
  <name>Eventwright for OpenTelemetry</name>
  <description>Keeps one trace from a publisher, through the outbox and the broker, to the handler.</description>

  <properties>
    <java.module>dev.eventwright.opentelemetry</java.module>
    <opentelemetry.version>1.68.0</opentelemetry.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>${opentelemetry.version}</version>
    </dependency>

    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-sdk-testing</artifactId>
      <version>${opentelemetry.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The same tests on the version that Spring Boot 3.5 imposes. -->
          <execution>
            <id>oldest-api</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>oldest-api</reportNameSuffix>
              <classpathDependencyExcludes>io.opentelemetry:*</classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>io.opentelemetry</groupId>
                  <artifactId>opentelemetry-sdk-testing</artifactId>
                  <version>1.49.0</version>
                </dependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- This module is not published. The profile is off wherever the POM comes from a repository. -->
    <profile>
      <id>examples-for-tests</id>
      <activation>
        <file>
          <exists>${basedir}/src/test</exists>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.eventwright</groupId>
          <artifactId>eventwright-schemas-example</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
