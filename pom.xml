<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.whirlmd</groupId>
  <artifactId>whirl</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <name>Whirl</name>
  <description>Molecular dynamics in pure Java, on GPUs through TornadoVM and on the host through the Vector API.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <generated.kernels>${project.build.directory}/generated-sources/double</generated.kernels>
    <!-- The tornado profile overrides these three. -->
    <device.excludes>**/device/**</device.excludes>
    <device.provider/>
    <device.descriptor>//</device.descriptor>
    <test.jvm.args/>
  </properties>

  <!-- Only the command line uses the optional ones, so importers do not get them. -->
  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.12.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId>
      <artifactId>xchart</artifactId>
      <version>3.8.8</version>
      <optional>true</optional>
      <exclusions>
        <!-- These only export PDF, SVG and GIF. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
      <version>2.0.1</version>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- ArchUnit logs through SLF4J, which warns if nothing takes the messages. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>whirl</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
      <resource>
        <directory>tornado-conf</directory>
        <targetPath>org/whirlmd/device</targetPath>
        <includes>
          <include>tornado.args</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <!-- Derives each *Double kernel from its *Mixed source; docs/architecture.md explains the rules. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>double-kernels</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <fail message="Whirl needs JDK 25, but Maven runs on Java ${java.version}. Set JAVA_HOME to a JDK 25.">
                  <condition>
                    <not>
                      <javaversion atleast="25"/>
                    </not>
                  </condition>
                </fail>
                <delete>
                  <fileset dir="${generated.kernels}" erroronmissingdir="false">
                    <present present="srconly" targetdir="src/main/java">
                      <globmapper from="*Double.java" to="*Mixed.java"/>
                    </present>
                  </fileset>
                </delete>
                <copy todir="${generated.kernels}" encoding="UTF-8">
                  <fileset dir="src/main/java" includes="**/*Mixed.java"/>
                  <globmapper from="*Mixed.java" to="*Double.java"/>
                  <filterchain>
                    <tokenfilter>
                      <replaceregex pattern="@Fixed int\b" replace="@Fixed long" flags="g"/>
                      <replaceregex pattern="@Fixed Integer\b" replace="@Fixed Long" flags="g"/>
                      <replaceregex pattern="\bIntVector\b" replace="LongVector" flags="g"/>
                      <replaceregex pattern="AsInts\b" replace="AsLongs" flags="g"/>
                      <replaceregex pattern="\bI2F\b" replace="L2D" flags="g"/>
                      <replaceregex pattern="\bF2I\b" replace="D2L" flags="g"/>
                      <replaceregex pattern="\bfloat\b" replace="double" flags="g"/>
                      <replaceregex pattern="Float|Mixed" replace="Double" flags="g"/>
                      <replaceregex pattern="^(public )?(final )?class" replace="@SuppressWarnings(&quot;cast&quot;) \0"/>
                      <replaceregex pattern="FLOAT|MIXED" replace="DOUBLE" flags="g"/>
                    </tokenfilter>
                  </filterchain>
                </copy>
              </target>
            </configuration>
          </execution>
          <execution>
            <!-- src/main/module/module-info.java says why it is compiled on its own. -->
            <id>module-descriptor</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="module" location="${project.build.directory}/module"/>
                <copy file="src/main/module/module-info.java" todir="${module}" overwrite="true">
                  <filterchain>
                    <replacestring from="// tornado:" to="${device.descriptor}"/>
                  </filterchain>
                </copy>
                <pathconvert property="libraries">
                  <restrict>
                    <path refid="maven.compile.classpath"/>
                    <name name="*.jar"/>
                  </restrict>
                </pathconvert>
                <exec executable="${java.home}/bin/javac" failonerror="true">
                  <arg value="--module-path=${libraries}"/>
                  <arg value="--patch-module=org.whirlmd=${project.build.outputDirectory}"/>
                  <arg value="--module-version=${project.version}"/>
                  <arg line="-Xlint:all -Werror -d"/>
                  <arg file="${module}"/>
                  <arg file="${module}/module-info.java"/>
                </exec>
                <exec executable="${java.home}/bin/jar" dir="${module}" failonerror="true">
                  <arg value="--update"/>
                  <arg value="--file=${project.build.directory}/whirl.jar"/>
                  <arg value="module-info.class"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${generated.kernels}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <excludes>
            <exclude>${device.excludes}</exclude>
          </excludes>
          <testExcludes>
            <testExclude>${device.excludes}</testExclude>
          </testExcludes>
          <compilerArgs>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <!-- Left out: the notice that the Vector API incubates, and advice on flags that do not apply. -->
            <arg>-Xlint:all,-incubating,-options</arg>
            <arg>-Werror</arg>
            <!-- By default each concatenation of strings generates a class when it first runs, which slows the start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>@tornado-conf/jvm.args ${test.jvm.args}</argLine>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.whirlmd.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- These three wait for "verify", so that the "package" behind bin/whirl and bin/test stays quick. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.11.2</version>
        <configuration>
          <!-- Only the packages that module-info.java exports, without their kernels. -->
          <sourceFileIncludes>
            <include>org/whirlmd/*.java</include>
            <include>org/whirlmd/analysis/*.java</include>
            <include>org/whirlmd/dynamics/**/*.java</include>
            <include>org/whirlmd/execution/*.java</include>
            <include>org/whirlmd/force/**/*.java</include>
            <include>org/whirlmd/io/*.java</include>
            <include>org/whirlmd/model/*.java</include>
            <include>org/whirlmd/picture/*.java</include>
            <include>org/whirlmd/script/*.java</include>
          </sourceFileIncludes>
          <sourceFileExcludes>
            <exclude>**/*Mixed.java</exclude>
            <exclude>**/*Double.java</exclude>
          </sourceFileExcludes>
          <additionalOptions>
            <option>--add-modules=jdk.incubator.vector</option>
            <option>--no-fonts</option>
          </additionalOptions>
          <doclint>none</doclint>
          <use>false</use>
          <legacyMode>true</legacyMode>
          <detectOfflineLinks>false</detectOfflineLinks>
          <notimestamp>true</notimestamp>
          <quiet>true</quiet>
        </configuration>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/release.xml</descriptor>
              </descriptors>
              <finalName>whirl-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
              <include>bench/**/*.java</include>
              <include>examples/**/*.java</include>
            </includes>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tornado</id>
      <activation>
        <property>
          <name>env.TORNADOVM_HOME</name>
        </property>
      </activation>
      <properties>
        <device.excludes>none</device.excludes>
        <device.provider>org.whirlmd.device.TornadoProvider</device.provider>
        <device.descriptor/>
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.github.beehive-lab</groupId>
          <artifactId>tornado-api</artifactId>
          <version>5.2.0-jdk25</version>
          <scope>provided</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>io.github.beehive-lab</groupId>
          <artifactId>tornado-cufft</artifactId>
          <version>5.2.0-jdk25</version>
          <scope>provided</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- Error Prone and NullAway, on source and tests. -->
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- InvalidBlockTag does not know Javadoc's own @hidden. -->
                <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -Xep:InvalidBlockTag:OFF -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.whirlmd -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.50.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.8</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
