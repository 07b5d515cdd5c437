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

  <artifactId>eventwright-dynamodb</artifactId>
  <name>Eventwright for Amazon DynamoDB</name>
  <description>Keeps idempotency records and an outbox in DynamoDB tables.</description>

  <properties>
    <java.module>dev.eventwright.dynamodb</java.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-aws</artifactId>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>dynamodb</artifactId>
      <version>${aws-sdk.version}</version>
      <!-- The default client uses the URL-connection HTTP client, which starts sooner. -->
      <exclusions>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>apache5-client</artifactId>
        </exclusion>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>netty-nio-client</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- For the outbox's two functions, which use whichever adapters the application has. -->
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-lambda</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-sqs</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-sns</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-eventbridge</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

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
                <test>dev.eventwright.dynamodb.*</test>
              </targetTests>
            </configuration>
            <executions>
              <execution>
                <id>idempotency</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <reportsDirectory>${project.build.directory}/pit-reports/idempotency</reportsDirectory>
                  <targetClasses>
                    <class>dev.eventwright.dynamodb.DynamoDbStore</class>
                    <class>dev.eventwright.dynamodb.Update</class>
                  </targetClasses>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
