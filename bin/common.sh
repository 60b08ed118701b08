# shellcheck shell=bash
# Sourced by the project's scripts: finds JDK 25 and the TornadoVM SDK, and builds Whirl if this is a checkout.

whirl_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -f $whirl_root/pom.xml ]]; then
  whirl_jar=$whirl_root/target/whirl.jar
  whirl_cache=$whirl_root/target
else
  # A release archive, whose folder may be read-only or shared.
  whirl_jar=$whirl_root/whirl.jar
  whirl_cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/whirl
fi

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
  for home in "${JAVA_HOME:-}" "$(home_of java)" /usr/lib/jvm/* /opt/java/* /opt/*jdk* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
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
    [[ -x $TORNADOVM_HOME/bin/tornado ]] || fail "TORNADOVM_HOME is $TORNADOVM_HOME, which has no bin/tornado." \
      "Set it to the folder of the TornadoVM 5.2.0 SDK for JDK 25, or to nothing to run on the host."
  elif [[ -z ${TORNADOVM_HOME+set} ]] && TORNADOVM_HOME=$(home_of tornado) && [[ -d $TORNADOVM_HOME/etc/exportLists ]]; then
    export TORNADOVM_HOME
  else
    export TORNADOVM_HOME=
  fi
}

require_maven() {
  command -v mvn >/dev/null || fail "Building Whirl needs Apache Maven (mvn), 3.8 or later." \
    "Install it (apt install maven, or https://maven.apache.org), or use a release archive, which needs none."
}

maven() {
  require_maven
  # Maven's own libraries still use sun.misc.Unsafe, about which JDK 25 warns.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" mvn -B -f "$whirl_root/${POM:-pom.xml}" "$@"
}

jar_is_current() {
  [[ -f $whirl_jar && -z $(find "$whirl_root"/{pom.xml,src/main,tornado-conf} -newer "$whirl_jar" -print -quit) ]] &&
    { [[ -z ${TORNADOVM_HOME:-} ]] || grep -qa device/TornadoProvider.class "$whirl_jar"; }
}

build_if_needed() {
  if [[ ! -f $whirl_root/pom.xml ]] || jar_is_current; then return; fi
  require_maven
  mkdir -p "$whirl_root/target" || fail "Whirl must be built, but $whirl_root is read-only."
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

# Prints the Java options of the SDK's launcher, one to a line.
sdk_options() {
  local flags word
  flags=$(PATH=$JAVA_HOME/bin:$PATH "$TORNADOVM_HOME/bin/tornado" --printJavaFlags </dev/null) ||
    fail "The TornadoVM launcher does not start: $flags" \
      "It needs Python 3, and an SDK for JDK 25. With an empty TORNADOVM_HOME, Whirl runs on the host."
  flags=${flags##*/bin/java }
  # The launcher puts the current folder on the module path, where any stray jar would break it.
  for word in ${flags/--module-path .:/--module-path }; do
    # Java does not follow an @file inside another.
    if [[ $word == @* ]]; then sed 's/#.*//' "${word#@}" && echo; else echo "$word"; fi
  done
}

has_cache() {
  mkdir -p "$whirl_cache" 2>/dev/null && [[ -w $whirl_cache ]]
}

# Prints the name of a file with those options. Asking the launcher takes a second, so its answer is kept.
sdk_arguments() {
  local file options
  file=$whirl_cache/sdk-$(cksum <<<"$TORNADOVM_HOME $JAVA_HOME" | cut -d' ' -f1).args
  if [[ ! $file -nt $TORNADOVM_HOME/etc/tornado.backend ]]; then
    options=$(sdk_options) || exit
    mkdir -p "$whirl_cache" && echo "$options" >"$file.$$" && mv "$file.$$" "$file" || exit
  fi
  echo "$file"
}

# Prints the name of an archive of loaded classes, if there is one; it saves a third of the start. A rehearsal makes it
# anew for each jar. Java ignores one that does not suit it.
class_archive() {
  local file scratch
  file=$whirl_cache/classes-$(cksum <<<"$whirl_jar $JAVA_HOME $(<"$JAVA_HOME/release")" | cut -d' ' -f1).jsa
  if [[ $file -nt $whirl_jar || $file -ot $whirl_jar ]] && has_cache && scratch=$(mktemp -d "$file.XXXXXX"); then
    # An empty archive tells jobs that start meanwhile, or after a failure, not to try too.
    touch -r "$whirl_jar" "$scratch/empty" && mv -f "$scratch/empty" "$file"
    # Without the environment, it does not take itself for one of an MPI job's processes.
    (cd "$scratch" && env -i "LC_ALL=${LC_ALL:-C.UTF-8}" "$JAVA_HOME/bin/java" "@$whirl_root/tornado-conf/jvm.args" \
      -XX:ArchiveClassesAtExit=archive -cp "$whirl_jar" org.whirlmd.cli.Main -in "$whirl_root/bin/rehearsal.in" \
      --threads 2 --tuning-file none && touch -r "$whirl_jar" archive && mv -f archive "$file") </dev/null &>/dev/null
    rm -rf "$scratch"
  fi
  [[ -s $file ]] && echo "$file"
}

find_jdk
find_sdk
