<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
    child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <!-- The root POM extends this one, and not the reverse, so that it manages no third party's version. -->
  <groupId>dev.eventwright</groupId>
  <artifactId>eventwright-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Eventwright BOM</name>
  <description>Gives all of Eventwright's artifacts one version.</description>

  <!-- Every module inherits these, as https://central.sonatype.org/publish/requirements/ asks. -->
  <url>${source.repository}</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Eventwright developers</name>
      <url>${source.repository}</url>
    </developer>
  </developers>

  <scm child.scm.connection.inherit.append.path="false" child.scm.url.inherit.append.path="false"
      child.scm.developerConnection.inherit.append.path="false">
    <connection>scm:git:${source.repository}.git</connection>
    <developerConnection>scm:git:${source.repository}.git</developerConnection>
    <url>${source.repository}</url>
    <tag>v${project.version}</tag>
  </scm>

  <properties>
    <!-- A stand-in, from the group's domain. Set the real address here before you publish. -->
    <source.repository>https://eventwright.dev/eventwright</source.repository>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-lambda</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-aws</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-sqs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-s3</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-sns</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-eventbridge</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-dynamodb</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-rabbitmq</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-opentelemetry</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-spring-boot</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-jackson-common</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-jackson2</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-jackson3</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-schema-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-schema-compiler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-schema-tools</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.eventwright</groupId>
        <artifactId>eventwright-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <!-- The plugins that run on this POM too. An import does not take them. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/java/**/*.java</include>
              </includes>
              <excludes>
                <exclude>src/releases/**</exclude>
              </excludes>
              <googleJavaFormat>
                <version>1.28.0</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <!-- It signs in the phase verify, so `package` needs no key. -->
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
