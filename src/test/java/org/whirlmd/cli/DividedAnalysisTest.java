package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Computes, averages and formulas give a single process's numbers when the atoms are divided among several. */
class DividedAnalysisTest {
    private static final String SYSTEM = """
            atom_style full
            boundary p p s
            lattice sc 0.8
            region box prism 0 ${cells} 0 3 0 2 0.5 0 0
            create_box 2 box bond/types 1 angle/types 1 extra/bond/per/atom 9 extra/special/per/atom 99
            create_atoms 1 box
            mass 1 1
            mass 2 3
            set atom 2*3 type 2
            variable charge atom 0.1*(id%3-1)
            variable molecule atom 2*floor(id/4)+1
            set group all charge v_charge mol v_molecule
            displace_atoms all random 0.05 0.05 0.05 7
            velocity all create 1 5
            pair_style lj/cut/coul/cut 1.9
            pair_coeff * * 1 0.9
            bond_style harmonic
            bond_coeff 1 20 1
            angle_style harmonic
            angle_coeff 1 2 120
            special_bonds lj/coul 0 0.5 0.7
            create_bonds single/bond 1 1 2
            create_bonds single/bond 1 2 4
            create_bonds single/bond 1 4 6
            create_bonds single/bond 1 5 6
            create_bonds single/angle 1 1 2 4
            create_bonds single/angle 1 4 6 5
            group low id 1:4
            group high subtract all low
            group nobody empty
            region part block INF INF INF 1.3 INF INF
            fix move all nve
            compute ke all ke/atom
            compute pe all pe/atom
            compute stress all stress/atom NULL
            compute bins all chunk/atom bin/2d x lower 0.1 y lower 0.5 units reduced compress yes
            compute first all chunk/atom bin/1d y lower 0.25 units reduced ids once
            compute molecules all chunk/atom molecule compress yes
            compute numbered high chunk/atom molecule
            compute centers all com/chunk molecules
            compute bonds all bond/local dist engpot
            compute angles low angle/local theta
            variable coin atom random(0,1,9)>0.5
            variable noise atom ternary(v_coin,normal(0,1,9),0)
            variable relative atom x-x[5]+C_ke[v_last]*grmask(high,part)
            variable last equal count(all)
            variable listed atomfile ${values}
            """;

    /** A reference, and after it the compute or fix that it needs, if any. */
    private static final String NUMBERS = """
            c_#: low temp/com
            c_#: all temp/region part
            c_#[2]: high temp/partial 1 1 0
            c_#[4]: high msd com yes
            c_#[4]: all vacf
            c_#: high gyration
            c_#: all dipole geometry
            c_#[1]: all heat/flux ke pe stress
            c_#: low group/group high
            c_#[2]: low group/group all
            c_#[1]: all reduce max x c_ke replace 1 2
            c_#: all reduce/region part avesq v_relative
            c_#: nobody reduce min x
            c_#[2]: all reduce ave c_bonds[*] inputs local
            c_#: all reduce max c_angles inputs local
            f_#[2]: all ave/histo 1 2 2 0 1 5 c_ke mode vector
            f_#[4]: all ave/histo 1 2 2 0 9 5 c_bonds[1] mode vector
            f_#[1]: all ave/histo 1 2 2 0 99 5 c_thermo_temp
            fmax+fnorm+bonds+angles+density+c_bins+c_numbered
            mass(high,part)+charge(low)+ke(high)+xcm(low,y)+fcm(low,z)+omega(all,x)+torque(high,y)+inertia(low,xy)
            bound(high,ymin)+bound(all,xmax,part)+count(nobody)+vcm(nobody,x)
            v_noise[2]+v_noise[v_last]+v_listed[6]
            """;

    private static final String VECTORS = """
            c_#[2]: all rdf 8 1 *
            c_#[2]: all omega/chunk molecules
            c_#[4]: all inertia/chunk first
            c_#[4]: all msd/chunk molecules
            c_#[4]: all dipole/chunk molecules
            c_#: all gyration/chunk numbered
            c_#[1]: all property/chunk bins count id
            c_#[2]: all property/chunk bins count id
            c_#: all reduce/chunk first min c_ke
            c_#: high reduce/chunk molecules ave c_pe
            f_#[3]: all ave/chunk 1 2 2 first temp
            """;

    private static final String PER_ATOM = """
            c_#: high coord/atom cutoff 1.6 group low
            c_#: all centro/atom 4
            c_#: high cna/atom 1.45
            c_#[4]: all displace/atom
            c_#: all chunk/spread/atom molecules c_centers[2]
            f_#: low ave/atom 1 2 2 c_ke
            v_noise+v_listed+c_bins
            """;

    /** One cell holds fewer atoms than eight processes. */
    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void everyMeasurementIsThatOfOneProcess(int cells, @TempDir Path folder) throws IOException {
        Path values = Files.writeString(folder.resolve("values"), "4\n6 2.5\n1 3\n99 1\n6 4.5\n");
        String script = "variable cells equal " + cells + "\nvariable values string " + values + "\n" + script();
        Jobs.Outcome alone = Jobs.run(1, script);
        assertThat(alone.exitCode()).as(alone.screen()).isZero();
        assertThat(alone.thermo())
                .hasSize(
                        3 * (1 + (NUMBERS + VECTORS + PER_ATOM).lines().toList().size()));
        for (int processes : List.of(3, 8)) {
            Jobs.Outcome divided = Jobs.run(processes, script);
            assertThat(divided.thermo()).as(divided.screen()).containsExactly(alone.thermo(), within(1e-8));
        }
    }

    @Test
    void aFormulaThatFailsForTheLastAtomStopsAllProcessesAlike() {
        String script = """
                lattice sc 1
                region box block 0 2 0 2 0 2
                create_box 1 box
                create_atoms 1 box
                variable bad atom 1/(id-8)
                group g variable bad
                """;
        assertThat(Jobs.run(3, script).screen()).contains("ERROR: stdin:6: A formula computes 1.0 / 0.0");
    }

    /** Weights make the sum of a vector or of per-atom values depend on which value is where. */
    private static String script() {
        StringBuilder script = new StringBuilder(SYSTEM);
        List<String> columns = new ArrayList<>();
        for (String line : (NUMBERS + VECTORS + PER_ATOM).lines().toList()) {
            String id = "n" + columns.size();
            String[] parts = line.replace("#", id).split(": ", -1);
            if (parts.length > 1) {
                script.append((line.startsWith("c_") ? "compute " : "fix ") + id + " " + parts[1] + "\n");
            }
            String value = parts[0];
            if (VECTORS.contains(line)) {
                value = "sum(%s)+slope(%<s)".formatted(value);
            } else if (PER_ATOM.contains(line)) {
                script.append(
                        "variable a%s atom sqrt(id)*(%s)\ncompute s%1$s all reduce sum v_a%1$s\n".formatted(id, value));
                value = "c_s" + id;
            }
            script.append("variable " + id + " equal " + value + "\n");
            columns.add("v_" + id);
        }
        return script + "thermo_style custom step " + String.join(" ", columns)
                + "\nthermo_modify format float %.14g\nthermo 2\nrun 4\n";
    }
}
