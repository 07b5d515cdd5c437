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

  <artifactId>eventwright-tutorial-broker</artifactId>
  <packaging>pom</packaging>
  <name>Eventwright tutorial broker</name>
  <description>ElasticMQ on loopback, with the tutorial's two queues in memory. Start it with mvn -q.</description>

  <properties>
    <unpublished>true</unpublished>
    <port>9324</port>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
    <dependency>
      <groupId>org.elasticmq</groupId>
      <artifactId>elasticmq-server_2.13</artifactId>
      <version>1.7.1</version>
      <exclusions>
        <exclusion>
          <groupId>ch.qos.logback</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>org.codehaus.mojo:exec-maven-plugin:java</defaultGoal>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>org.elasticmq.server.Main</mainClass>
          <systemProperties>
            <property>
              <key>rest-sqs.bind-hostname</key>
              <value>127.0.0.1</value>
            </property>
            <property>
              <key>rest-sqs.bind-port</key>
              <value>${port}</value>
            </property>
            <property>
              <key>generate-node-address</key>
              <value>true</value>
            </property>
            <!-- Any setting of a queue creates it. -->
            <property>
              <key>queues.billing.fifo</key>
              <value>false</value>
            </property>
            <property>
              <key>queues.billing-dlq.fifo</key>
              <value>false</value>
            </property>
            <!-- Shows the line that says it has started, even with -q. -->
            <property>
              <key>org.slf4j.simpleLogger.log.org.elasticmq.server</key>
              <value>info</value>
            </property>
          </systemProperties>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
