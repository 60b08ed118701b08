# shellcheck shell=bash
# Sourced by the project's scripts: finds JDK 25 and the TornadoVM SDK, and builds Whirl.

whirl_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
whirl_jar=$whirl_root/target/whirl.jar

fail() {
  echo "ERROR: $*" >&2
  exit 1
}

# The folder two levels above a program on the PATH, such as the JDK of javac.
home_of() {
  local program
  program=$(command -v "$1") && dirname "$(dirname "$(readlink -f "$program")")"
}

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" "$(home_of java)" /usr/lib/jvm/* /opt/java/* /opt/*jdk* "$HOME"/.jdks/* \
    "$HOME"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if [[ -x $home/bin/java ]] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  fail "Whirl needs JDK 25, and none was found. Install one (https://adoptium.net/temurin/releases/?version=25," \
    "or 'sdk install java 25-tem'), and set JAVA_HOME to it if it is not in a usual place."
}

# Leaves TORNADOVM_HOME set to an SDK, or empty if there is none. Setting it empty hides any SDK.
find_sdk() {
  if [[ -n ${TORNADOVM_HOME:-} ]]; then
    [[ -x $TORNADOVM_HOME/bin/tornado ]] || fail "TORNADOVM_HOME is $TORNADOVM_HOME, which has no bin/tornado."
  elif [[ -z ${TORNADOVM_HOME+set} ]] && TORNADOVM_HOME=$(home_of tornado) && [[ -d $TORNADOVM_HOME/etc/exportLists ]]; then
    export TORNADOVM_HOME
  else
    export TORNADOVM_HOME=
  fi
}

maven() {
  command -v mvn >/dev/null || fail "Building Whirl needs Apache Maven (mvn), 3.8 or later."
  # Maven's own libraries still use sun.misc.Unsafe, about which JDK 25 warns.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" mvn -B -f "$whirl_root/${POM:-pom.xml}" "$@"
}

jar_is_current() {
  [[ -f $whirl_jar && -z $(find "$whirl_root"/{pom.xml,src/main,tornado-conf} -newer "$whirl_jar" -print -quit) ]] &&
    { [[ -z ${TORNADOVM_HOME:-} ]] || grep -qa device/TornadoProvider.class "$whirl_jar"; }
}

build_if_needed() {
  jar_is_current && return
  mkdir -p "$whirl_root/target"
  (
    # Several jobs may start at once.
    ! command -v flock >/dev/null || flock 9
    jar_is_current && exit
    echo "Building Whirl..." >&2
    maven -q -Dmaven.test.skip=true package </dev/null >"$whirl_root/target/build.log" 2>&1 ||
      fail "The build failed; $whirl_root/target/build.log says why."
    touch "$whirl_jar"
  ) 9>"$whirl_root/target/build.lock"
}

# Prints the name of a file with the Java options of the SDK's launcher. Asking the launcher takes a second, so its
# answer is kept. The launcher puts the current folder on the module path, where any stray jar would break it.
sdk_arguments() {
  local file
  file=$whirl_root/target/sdk-$(cksum <<<"$TORNADOVM_HOME $JAVA_HOME" | cut -d' ' -f1).args
  if [[ ! $file -nt $TORNADOVM_HOME/etc/tornado.backend ]]; then
    mkdir -p "$whirl_root/target"
    local flags word
    flags=$(PATH=$JAVA_HOME/bin:$PATH "$TORNADOVM_HOME/bin/tornado" --printJavaFlags </dev/null) ||
      fail "The TornadoVM launcher does not start: $flags"
    flags=${flags##*/bin/java }
    # Java does not follow an @file inside another.
    for word in ${flags/--module-path .:/--module-path }; do
      if [[ $word == @* ]]; then cat "${word#@}" && echo; else echo "$word"; fi
    done >"$file.$$"
    mv "$file.$$" "$file"
  fi
  echo "$file"
}

find_jdk
find_sdk
