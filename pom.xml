<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.1</version>
    <relativePath/>
  </parent>

  <groupId>dev.baton</groupId>
  <artifactId>baton</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <description>Proves how long a user stayed on a page or video, and pays points for it exactly once.</description>

  <modules>
    <module>domain</module>
    <module>application</module>
    <module>adapters-web</module>
    <module>adapters-persistence</module>
    <module>bootstrap</module>
  </modules>

  <properties>
    <java.version>25</java.version>
    <jjwt.version>0.13.0</jjwt.version>
    <!-- Baton uses H2's internals and file format, so run H2FileIT and StoredDataIT after an upgrade. -->
    <h2.version>2.6.260</h2.version>

    <!-- These override Spring Boot's older versions. Remove each one when Spring Boot reaches it. -->
    <awaitility.version>4.4.1</awaitility.version>
    <commons-codec.version>1.23.0</commons-codec.version>
    <flyway.version>13.15.0</flyway.version>
    <jackson-bom.version>3.3.1</jackson-bom.version>
    <!-- Jackson 3 takes its annotations from the matching Jackson 2 release. -->
    <jackson-2-bom.version>2.23.1</jackson-2-bom.version>
    <lettuce.version>7.9.0.RELEASE</lettuce.version>
    <maven-enforcer-plugin.version>3.8.0</maven-enforcer-plugin.version>
    <maven-failsafe-plugin.version>3.7.0</maven-failsafe-plugin.version>
    <maven-source-plugin.version>3.5.0</maven-source-plugin.version>
    <maven-surefire-plugin.version>3.7.0</maven-surefire-plugin.version>
    <r2dbc-pool.version>1.0.3.RELEASE</r2dbc-pool.version>
    <selenium.version>4.55.0</selenium.version>

    <!-- Tests are short-lived, so they run sooner without the optimising compiler. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
    <excludedGroups>slow</excludedGroups>
    <!-- Failsafe reads only skipITs, so -DskipTests would otherwise run the integration tests. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <!-- For its varints, in which tokens and stored evidence are written. -->
        <groupId>com.google.protobuf</groupId>
        <artifactId>protobuf-javalite</artifactId>
        <version>4.37.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Later versions print unrelated text into the test output. -->
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[${java.version},)</version>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>[3.10,)</version>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The formatter, the linter and the null checker. On in CI, or with -Plint. -->
      <id>lint</id>
      <activation>
        <property>
          <name>env.CI</name>
        </property>
      </activation>
      <properties>
        <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepOpt:NullAway:OnlyNullMarked=true</errorprone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>examples/*/src/*/java/**/*.java</include>
                  <include>src/test/generated-clients/*.java</include>
                </includes>
                <googleJavaFormat>
                  <version>2.0.0</version>
                  <reflowLongStrings>true</reflowLongStrings>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.54.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone} -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <!-- Adds the tests that are tagged as slow, as CI does. -->
      <id>slow</id>
      <properties>
        <excludedGroups>nothing</excludedGroups>
      </properties>
    </profile>

    <profile>
      <!-- Runs the benchmarks in place of the tests. -Dit.test=Name picks one. -->
      <id>benchmark</id>
      <properties>
        <test>none</test>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
        <it.test>*Benchmark</it.test>
      </properties>
    </profile>
  </profiles>
</project>
