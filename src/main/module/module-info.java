/**
 * Molecular dynamics in pure Java. Start with {@code org.whirlmd.Simulation}.
 *
 * <p>This file lies apart from the other sources, because the build has to edit it: with a TornadoVM SDK, it switches on the
 * lines that begin with "tornado:". It then compiles it against the finished jar, and adds it to that.
 *
 * <p>The back ends add the Vector API and cuFFT to what the module reads once they find them. Named here, the first would
 * give users' compilers a warning, and the second would need TornadoVM's runtime to compile.
 */
// Commons Math has no descriptor, and the modules of TornadoVM's runtime are absent at compile time.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "module"})
module org.whirlmd {
    requires transitive commons.math3;
    requires transitive java.desktop;
    requires java.management;
    requires ch.randelshofer.fastdoubleparser;
    requires org.apache.commons.text;
    requires static org.jspecify;

    exports org.whirlmd;
    exports org.whirlmd.analysis;
    exports org.whirlmd.dynamics;
    exports org.whirlmd.dynamics.constraint;
    exports org.whirlmd.dynamics.minimize;
    exports org.whirlmd.dynamics.program;
    exports org.whirlmd.execution;
    exports org.whirlmd.force;
    exports org.whirlmd.force.bonded;
    exports org.whirlmd.force.kspace;
    exports org.whirlmd.io;
    exports org.whirlmd.model;
    exports org.whirlmd.picture;
    exports org.whirlmd.script;

    uses org.whirlmd.CommandLanguage;
    uses org.whirlmd.Extension;
    uses org.whirlmd.engine.DeviceProvider;
    uses org.whirlmd.engine.HostProvider;

    provides org.whirlmd.CommandLanguage with
            org.whirlmd.script.LammpsLanguage;
    provides org.whirlmd.engine.HostProvider with
            org.whirlmd.host.ForkJoinProvider;

// tornado: requires static tornado.api;
// tornado: opens org.whirlmd.device to tornado.runtime;
// tornado: provides org.whirlmd.engine.DeviceProvider with org.whirlmd.device.TornadoProvider;
}
