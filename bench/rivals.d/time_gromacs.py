"""Times GROMACS, and reports the best of a few list intervals. Arguments: a workload and its size."""

import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from workloads import EWALD_SPLITTING, HH_LENGTH, OH_LENGTH, THREADS, WARM_STEPS, Array, Workload, load

GMX = os.environ.get("GMX", "gmx")
# In nm. On 30,375 atoms the RMS force error, relative as in kspace_style, is then 5.0e-5, as is Whirl's.
MESH_SPACING = 0.1401
OFFLOAD_SIGNS = {"pairs": "short-ranged interactions", "mesh": "all aspects", "integration": "constrain coordinates"}


def gmx(folder: Path, arguments: str, **environment: str) -> str:
    program = os.path.abspath(shutil.which(GMX) or sys.exit(f"GROMACS was not found as '{GMX}': set GMX."))
    command = [program, "-quiet", "-nobackup", *arguments.split()]
    result = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"gmx {arguments} failed:\n{result.stderr[-1500:]}")
    return result.stdout


def has_gpu() -> bool:
    return Path("/dev/nvidiactl").exists() and bool(re.search(r"GPU support: +CUDA", gmx(Path(), "--version")))


def topology(workload: Workload) -> str:
    lines = ["[ defaults ]", "1 3", "[ atomtypes ]"]
    lines += [f"{site.name} {site.mass} 0 A {site.sigma} {site.epsilon}" for site in dict.fromkeys(workload.molecule)]
    lines += ["[ moleculetype ]", "MOL 1", "[ atoms ]"]
    lines += [f"{id} {site.name} 1 MOL {site.name} 1 {site.charge}" for id, site in enumerate(workload.molecule, 1)]
    if workload.is_water:
        lines += ["[ settles ]", f"1 1 {OH_LENGTH} {HH_LENGTH}", "[ exclusions ]", "1 2 3", "2 1 3", "3 1 2"]
    return "\n".join([*lines, "[ system ]", workload.name, "[ molecules ]", f"MOL {workload.molecules}", ""])


def configuration(workload: Workload) -> str:
    """In GROMOS-96 format, which keeps more digits than .gro."""

    def block(title: str, vectors: Array) -> str:
        molecule = "".join(f"    1 MOL   {site.name:5}      1%15.9f%15.9f%15.9f\n" for site in workload.molecule)
        return f"{title}\n{molecule * workload.molecules}END\n" % tuple(vectors.ravel().tolist())

    atoms = block("POSITION", workload.positions) + block("VELOCITY", workload.velocities)
    return f"TITLE\n{workload.name}\nEND\n{atoms}BOX\n{f'{workload.edge:15.9f}' * 3}\nEND\n"


def parameters(workload: Workload) -> str:
    options = {
        "dt": workload.timestep,
        "continuation": "yes",
        "comm-mode": "none",
        "nstcalcenergy": 100_000,
        "nstenergy": 0,
        "nstlog": 0,
        "rvdw": workload.cutoff,
        "rcoulomb": workload.cutoff,
        "vdw-modifier": "none",
        "coulomb-modifier": "none",
        # Nose-Hoover would keep the integration off the GPU. And GROMACS prunes its lists only under a thermostat, so
        # lj gets one too slow to act.
        "tcoupl": "v-rescale",
        "tc-grps": "System",
        "ref-t": workload.temperature,
        "tau-t": 1 if workload.is_water else 1e6,
        "nsttcouple": 100 if workload.is_water else 1000,
    }
    if workload.is_water:
        options |= {"coulombtype": "PME", "ewald-rtol": math.erfc(EWALD_SPLITTING * workload.cutoff)}
        options |= {f"fourier-n{axis}": workload.mesh_points(MESH_SPACING) for axis in "xyz"}
    return "".join(f"{name} = {value}\n" for name, value in options.items())


def prepare(workload: Workload, folder: Path) -> None:
    (folder / "topol.top").write_text(topology(workload))
    (folder / "conf.g96").write_text(configuration(workload))
    (folder / "grompp.mdp").write_text(parameters(workload))
    # The one warning for lj is that its thermostat is too slow to undo any drift.
    gmx(folder, f"grompp -c conf.g96 -maxwarn {0 if workload.is_water else 1}")


def run(workload: Workload, folder: Path, on_gpu: bool, interval: int, graphs: bool) -> float:
    """Rebuilds the lists every `interval` steps, with the buffer that GROMACS's default tolerances ask for."""
    steps = workload.timed_steps(on_gpu)
    # With one rank, mdrun puts pairs, mesh and integration on a GPU by itself; its log says whether it did.
    gmx(
        folder,
        f"mdrun -ntmpi 1 -ntomp {THREADS} -pin on -notunepme -noconfout -nstlist {interval}"
        f" -nsteps {WARM_STEPS + steps - 1} -resetstep {WARM_STEPS}",
        **({"GMX_CUDA_GRAPH": "1"} if graphs else {}),
    )
    log = (folder / "md.log").read_text()

    def last_value(heading: str) -> float:
        """From the last step's table, whose columns are 15 characters wide."""
        before, values = re.findall(rf"^(.*{heading}).*\n(.*)", log.split("A V E R A G E S")[0], re.MULTILINE)[-1]
        return float(values[len(before) - 15 : len(before)])

    version = re.findall(r"GROMACS version: +(\S+)", log)[0]
    offloaded = "+".join(task for task, sign in OFFLOAD_SIGNS.items() if f"{sign} on the GPU" in log)
    place = f"GPU ({offloaded})" if offloaded else "CPU"
    settings = f"GROMACS {version} on {place}, lists every {interval}{', CUDA graphs' if graphs else ''}"
    seconds = float(re.findall(r"Time: +\S+ +(\S+)", log)[-1])
    return workload.note_run(settings, steps, seconds, last_value("Potential"), last_value("Temperature"))


def trials(workload: Workload, on_gpu: bool) -> list[tuple[int, bool]]:
    """List intervals, long where the CPU builds lists for a GPU, and whether to use CUDA graphs."""
    if not on_gpu:
        return [(interval, False) for interval in (20, 40, 80)]
    intervals = (200, 100) if workload.is_water else (100, 50)
    graph_choices = (False, True) if workload.atoms < 300_000 else (False,)
    return [(interval, graphs) for graphs in graph_choices for interval in intervals]


if __name__ == "__main__":
    chosen, gpu = load(*sys.argv[1:]), has_gpu()
    with tempfile.TemporaryDirectory() as scratch:
        prepare(chosen, Path(scratch))
        chosen.print_rate("gromacs", max(run(chosen, Path(scratch), gpu, *trial) for trial in trials(chosen, gpu)))
