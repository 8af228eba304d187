<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>domain</artifactId>
  <description>Every rule of Baton, on the JDK alone.</description>

  <properties>
    <javadoc.doclint>none</javadoc.doclint>
    <javadoc.failOnWarnings>false</javadoc.failOnWarnings>
  </properties>

  <build>
    <plugins>
      <plugin>
        <!-- Shares the sample tasks and the controlled clock. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>junit-platform.properties</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <!-- The evaluator kit, which needs nothing but the domain. -->
            <id>kit</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <classifier>kit</classifier>
              <includes>
                <include>dev/baton/kit/*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Sources and Javadoc are built after packaging, so that "mvn package" does not wait for them. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <executions>
          <execution>
            <id>sources</id>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
          <execution>
            <id>kit-sources</id>
            <phase>verify</phase>
            <goals>
              <goal>test-jar-no-fork</goal>
            </goals>
            <configuration>
              <classifier>kit-sources</classifier>
              <includes>
                <include>dev/baton/kit/*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Documents the plugin API and the kit. The rest of this module is internal. -->
        <artifactId>maven-javadoc-plugin</artifactId>
        <executions>
          <execution>
            <id>javadoc</id>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <doctitle>Baton ${project.version} plugin API</doctitle>
              <windowtitle>Baton ${project.version} plugin API</windowtitle>
              <sourcepath>${project.build.sourceDirectory}:${project.build.testSourceDirectory}/dev/baton/kit</sourcepath>
              <sourceFileIncludes>
                <include>dev/baton/domain/evaluator/*.java</include>
                <include>dev/baton/domain/evidence/*.java</include>
                <include>dev/baton/domain/Invalid.java</include>
                <include>dev/baton/domain/time/Cadence.java</include>
                <!-- The kit's files. Its directory is a source root, which keeps the tests out. -->
                <include>*.java</include>
              </sourceFileIncludes>
              <doclint>${javadoc.doclint}</doclint>
              <failOnWarnings>${javadoc.failOnWarnings}</failOnWarnings>
              <detectJavaApiLink>false</detectJavaApiLink>
              <bottom/>
              <quiet>true</quiet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Extends the parent's profile with the checks of the plugin API. -->
      <id>lint</id>
      <activation>
        <property>
          <name>env.CI</name>
        </property>
      </activation>
      <properties>
        <javadoc.doclint>all</javadoc.doclint>
        <javadoc.failOnWarnings>true</javadoc.failOnWarnings>
      </properties>
      <build>
        <plugins>
          <plugin>
            <!--
              Fails if a plugin that was compiled against the baseline could fail to link. The baseline
              contains the classes of release 0.2.0 that match the includes below. Never edit it.
            -->
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>1.1.0</version>
            <executions>
              <execution>
                <id>api-compatibility</id>
                <phase>verify</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
                <configuration>
                  <oldVersion>
                    <file>
                      <path>${project.basedir}/api-baseline/plugin-api-0.2.0.jar</path>
                    </file>
                  </oldVersion>
                  <newVersions>
                    <configurationFile>
                      <path>${project.build.directory}/${project.build.finalName}.jar</path>
                    </configurationFile>
                    <configurationFile>
                      <path>${project.build.directory}/${project.build.finalName}-kit.jar</path>
                    </configurationFile>
                  </newVersions>
                  <parameter>
                    <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                    <!-- A new abstract method links, but throws AbstractMethodError when Baton calls it. -->
                    <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                    <onlyModified>true</onlyModified>
                    <includes>
                      <include>dev.baton.domain.evaluator</include>
                      <include>dev.baton.domain.evidence</include>
                      <include>dev.baton.domain.Invalid</include>
                      <include>dev.baton.domain.time.Cadence</include>
                      <include>dev.baton.kit.EvaluatorKit</include>
                    </includes>
                    <!-- In 0.2.0 these were public for Baton's other modules, and not documented for plugins. -->
                    <excludes>
                      <exclude>dev.baton.domain.evaluator.Evaluators</exclude>
                      <exclude>dev.baton.domain.evaluator.Goal</exclude>
                      <exclude>dev.baton.domain.evaluator.EvaluatorType#configure(java.util.Map)</exclude>
                      <exclude>dev.baton.domain.evaluator.Trigger$Kind#NOTHING</exclude>
                    </excludes>
                  </parameter>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
