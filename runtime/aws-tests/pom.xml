<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.eventwright</groupId>
    <artifactId>eventwright-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>eventwright-aws-tests</artifactId>
  <name>Eventwright AWS tests</name>
  <description>The AWS adapters together, against moto and a stub.</description>

  <properties>
    <unpublished>true</unpublished>
    <oldest-aws-sdk.version>2.29.0</oldest-aws-sdk.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-sqs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-sns</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-eventbridge</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.eventwright</groupId>
      <artifactId>eventwright-dynamodb</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- Each adapter's calls again, on the oldest AWS SDK and Jackson that start-up accepts. -->
          <execution>
            <id>oldest-libraries</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>*StubTest</include>
                <include>EnhancedBusHttpClientTest</include>
                <include>RegionTest</include>
              </includes>
              <reportNameSuffix>oldest-libraries</reportNameSuffix>
              <classpathDependencyExcludes>
                <exclude>software.amazon.awssdk:*</exclude>
                <exclude>com.fasterxml.jackson*:*</exclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>software.amazon.awssdk</groupId>
                  <artifactId>url-connection-client</artifactId>
                  <version>${oldest-aws-sdk.version}</version>
                </dependency>
                <dependency>
                  <groupId>software.amazon.awssdk</groupId>
                  <artifactId>sqs</artifactId>
                  <version>${oldest-aws-sdk.version}</version>
                </dependency>
                <dependency>
                  <groupId>software.amazon.awssdk</groupId>
                  <artifactId>sns</artifactId>
                  <version>${oldest-aws-sdk.version}</version>
                </dependency>
                <dependency>
                  <groupId>software.amazon.awssdk</groupId>
                  <artifactId>eventbridge</artifactId>
                  <version>${oldest-aws-sdk.version}</version>
                </dependency>
                <dependency>
                  <groupId>software.amazon.awssdk</groupId>
                  <artifactId>dynamodb</artifactId>
                  <version>${oldest-aws-sdk.version}</version>
                </dependency>
                <dependency>
                  <groupId>com.fasterxml.jackson.dataformat</groupId>
                  <artifactId>jackson-dataformat-cbor</artifactId>
                  <version>${oldest-jackson.version}</version>
                </dependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
