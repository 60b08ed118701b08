# shellcheck shell=bash
# Sourced by the benchmark scripts.

# shellcheck source=bin/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../bin/common.sh"
export LC_ALL=C

threads=${THREADS:-$(getconf _NPROCESSORS_ONLN)}
lammps=${LAMMPS:-$(command -v lmp || true)}

whirl() {
  "$whirl_root/bin/whirl" -log none --tuning-file none --threads "$threads" "$@" 2> >(grep -v 'incubator modules' >&2)
}

run_lammps() {
  "$lammps" -log none -sf omp -pk omp "$threads" "$@"
}

# The back ends to measure: the host, and the device if it is a GPU.
backends() {
  echo host
  if whirl --devices | grep '^0: .*, GPU,' >/dev/null; then echo device; fi
}

# Builds the classes in bench/src, and runs one of them, through TornadoVM if there is an SDK.
run_class() {
  local classes=$whirl_root/target/bench options=("@$whirl_root/tornado-conf/jvm.args")
  build_if_needed
  if [[ ! $classes/built -nt $whirl_jar || -n $(find "$whirl_root/bench/src" -newer "$classes/built") ]]; then
    POM=bench/pom.xml maven -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
      "-DoutputDirectory=$classes/lib" >&2
    "$JAVA_HOME/bin/javac" -proc:full -Xlint:all,-processing,-path -Werror -cp "$whirl_jar:$classes/lib/*" -d "$classes" \
      "$whirl_root"/bench/src/org/whirlmd/bench/*.java
    touch "$classes/built"
  fi
  if [[ -n ${TORNADOVM_HOME:-} ]]; then
    # The SDK's own, older JMH would hide the one that these classes were generated for.
    local jars
    jars=$(find "$TORNADOVM_HOME/share/java/tornado/" -name '*.jar' ! -name 'jmh-*' ! -name 'jopt-*' ! -name '*-benchmarks-*' | paste -sd:)
    options+=("@$(sdk_arguments)" "@$whirl_root/tornado-conf/tornado.args" --module-path "$jars")
  fi
  "$JAVA_HOME/bin/java" "${options[@]}" --sun-misc-unsafe-memory-access=allow -cp "$whirl_jar:$classes:$classes/lib/*" \
    "org.whirlmd.bench.$1" "${@:2}"
}
