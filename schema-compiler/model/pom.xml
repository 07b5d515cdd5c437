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

  <artifactId>eventwright-schema-model</artifactId>
  <name>Eventwright schema model</name>
  <description>Loads contracts, reasons about their schemas and draws sample payloads. It has no public API.</description>

  <properties>
    <java.module>dev.eventwright.model</java.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The tests of the modules above this one share its fixtures. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven resolves this jar even under -Dmaven.test.skip. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <configuration>
              <targetTests>
                <test>dev.eventwright.internal.model.solver.*</test>
              </targetTests>
            </configuration>
            <executions>
              <execution>
                <id>solver</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <reportsDirectory>${project.build.directory}/pit-reports/solver</reportsDirectory>
                  <targetClasses>
                    <class>dev.eventwright.internal.model.solver.*</class>
                  </targetClasses>
                  <!-- Their tests need the independent validator, which is in the compiler. -->
                  <excludedClasses>
                    <class>dev.eventwright.internal.model.solver.Random*</class>
                  </excludedClasses>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
