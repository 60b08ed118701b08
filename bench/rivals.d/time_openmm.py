"""Times OpenMM. Arguments: a workload and its size."""

import sys
import time

import openmm
from openmm import unit

from workloads import BOLTZMANN, EWALD_SPLITTING, HH_LENGTH, OH_LENGTH, THREADS, WARM_STEPS, Workload, load

# In nm. On 30,375 atoms the RMS force error, relative as in kspace_style, is then 5.2e-5, and Whirl's 5.0e-5.
MESH_SPACING = 0.187


def build_system(workload: Workload) -> openmm.System:
    system, force = openmm.System(), openmm.NonbondedForce()
    edge = workload.edge
    system.setDefaultPeriodicBoxVectors((edge, 0, 0), (0, edge, 0), (0, 0, edge))
    for site in workload.molecule * workload.molecules:
        system.addParticle(site.mass)
        force.addParticle(site.charge, site.sigma, site.epsilon)
    force.setNonbondedMethod(force.PME if workload.is_water else force.CutoffPeriodic)
    force.setCutoffDistance(workload.cutoff)
    force.setUseDispersionCorrection(False)
    if workload.is_water:
        force.setPMEParameters(EWALD_SPLITTING, *[workload.mesh_points(MESH_SPACING)] * 3)
        for oxygen in range(0, workload.atoms, 3):
            for first, second, length in (0, 1, OH_LENGTH), (0, 2, OH_LENGTH), (1, 2, HH_LENGTH):
                system.addConstraint(oxygen + first, oxygen + second, length)
                force.addException(oxygen + first, oxygen + second, 0, 1, 0)
    system.addForce(force)
    return system


def warm_up(workload: Workload) -> openmm.Context:
    if workload.is_water:
        integrator = openmm.LangevinMiddleIntegrator(workload.temperature, 1, workload.timestep)
    else:
        integrator = openmm.VerletIntegrator(workload.timestep)
    platforms = [openmm.Platform.getPlatform(index).getName() for index in range(openmm.Platform.getNumPlatforms())]
    name, properties = ("CUDA", {"Precision": "mixed"}) if "CUDA" in platforms else ("CPU", {"Threads": str(THREADS)})
    context = openmm.Context(build_system(workload), integrator, openmm.Platform.getPlatform(name), properties)
    context.setPositions(workload.positions)
    context.setVelocities(workload.velocities)
    integrator.step(WARM_STEPS)
    # Asking for the energy compiles its kernels, and waits for the queued steps.
    context.getState(energy=True)
    return context


def measure(workload: Workload, context: openmm.Context) -> None:
    platform = context.getPlatform().getName()
    steps = workload.timed_steps(on_gpu=platform == "CUDA")
    start = time.perf_counter()
    context.getIntegrator().step(steps)
    state = context.getState(energy=True)
    seconds = time.perf_counter() - start
    energy = state.getPotentialEnergy() / unit.kilojoule_per_mole
    freedom = 3 * workload.atoms - context.getSystem().getNumConstraints()
    temperature = 2 * state.getKineticEnergy() / unit.kilojoule_per_mole / (freedom * BOLTZMANN)
    settings = f"OpenMM {openmm.__version__} on {platform}"
    workload.print_rate("openmm", workload.note_run(settings, steps, seconds, energy, temperature))


if __name__ == "__main__":
    chosen = load(*sys.argv[1:])
    measure(chosen, warm_up(chosen))
