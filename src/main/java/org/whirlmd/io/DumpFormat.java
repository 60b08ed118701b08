package org.whirlmd.io;

import java.util.List;
import java.util.Set;

/** One layout of trajectory files. */
interface DumpFormat {
    /** Whether the option means something here. */
    boolean takes(DumpOption option);

    List<DumpColumn> columns(Set<DumpOption> options);

    /** What stands for an atom type that has neither element nor label. */
    default String element(int type) {
        return "C";
    }

    /** Called for one frame after another, by all processes. A single one does so in the background. */
    void write(Frame frame, JointOutput file);
}
