"""The systems of workloads/lj.in and workloads/water.in in nm, ps, amu and kJ/mol, and how a run of one is reported."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

BOLTZMANN = 0.00831446262  # kJ/mol/K
THREADS = int(os.environ.get("THREADS") or os.cpu_count() or 1)
WARM_STEPS = 200

# SPC/E's rigid triangle.
OH_LENGTH = 0.1
HH_LENGTH = 2 * OH_LENGTH * math.sin(math.radians(109.47 / 2))
# Whirl's splitting parameter for pppm 1e-4, per nm. Each engine picks the mesh that gives it Whirl's force error.
EWALD_SPLITTING = 2.668


@dataclass(frozen=True)
class Site:
    name: str
    mass: float
    charge: float
    sigma: float
    epsilon: float


@dataclass(frozen=True)
class Workload:
    """A periodic cube of equal molecules, each of them whole and with its atoms in the order of `molecule`."""

    name: str
    molecule: list[Site]
    edge: float
    positions: Array
    velocities: Array
    cutoff: float
    timestep: float
    temperature: float  # K, once settled
    energy_unit: float  # the script's, in kJ/mol
    temperature_unit: float  # the script's, in K

    @property
    def atoms(self) -> int:
        return len(self.positions)

    @property
    def molecules(self) -> int:
        return self.atoms // len(self.molecule)

    @property
    def is_water(self) -> bool:
        return self.name == "water"

    def timed_steps(self, on_gpu: bool) -> int:
        """The scripts' 1,000 steps, or more where a GPU would finish them too soon to be timed."""
        return 1000 * max(1, 300_000 // self.atoms if on_gpu else 1)

    def mesh_points(self, spacing: float) -> int:
        """The fewest points along an edge that are at most `spacing` apart and have no prime factor above 7."""
        points = math.ceil(self.edge / spacing)
        while pow(2 * 3 * 5 * 7, points, points):
            points += 1
        return points

    def note_run(self, settings: str, steps: int, seconds: float, energy: float, temperature: float) -> float:
        """Describes a run on standard error, and returns its rate."""
        rate = self.atoms * steps / seconds / 1e6
        print(
            f"  {self.name} {self.atoms}, {settings}: rate {rate:.2f} over {steps} steps, potential energy per atom "
            f"{energy / self.atoms / self.energy_unit:.4f}, temperature {temperature / self.temperature_unit:.4g}",
            file=sys.stderr,
        )
        return rate

    def print_rate(self, engine: str, rate: float) -> None:
        print(f"{self.name} {self.atoms} {engine} {rate:.2f}", flush=True)


def replicate(positions: Array, edge: float, copies: int) -> Array:
    corners = edge * np.indices((copies,) * 3).reshape(3, -1).T
    return (corners[:, None] + positions).reshape(-1, 3)


def lj(cells: int) -> Workload:
    """Reduced units become argon's, because GROMACS's list tolerances are absolute and meant for real matter."""
    argon = Site("AR", 39.948, 0, 0.3405, 0.996)
    time_unit = argon.sigma * math.sqrt(argon.mass / argon.epsilon)
    temperature_unit = argon.epsilon / BOLTZMANN
    cell = argon.sigma * (4 / 0.8442) ** (1 / 3)
    positions = replicate(cell / 2 * np.array([[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]]), cell, cells)
    velocities = np.random.default_rng(52817).uniform(-1, 1, positions.shape)
    velocities -= velocities.mean(axis=0)
    velocities *= math.sqrt(1.44 * argon.epsilon / argon.mass / np.mean(velocities**2))
    return Workload(
        "lj",
        [argon],
        cell * cells,
        positions,
        velocities,
        cutoff=2.5 * argon.sigma,
        timestep=0.005 * time_unit,
        temperature=0.7 * temperature_unit,
        energy_unit=argon.epsilon,
        temperature_unit=temperature_unit,
    )


def water(copies: int) -> Workload:
    blocks = (Path(__file__).parent / "../workloads/water.data").read_text().split("\n\n")

    def section(title: str) -> Array:
        """The rows in order of atom id, which runs O, H, H through each molecule."""
        rows = np.loadtxt(blocks[blocks.index(title) + 1].splitlines())
        return rows[rows[:, 0].argsort()]

    cube, kcal = 2.2408, 4.184
    atoms = section("Atoms # full")
    positions = replicate(atoms[:, 4:7] / 10 + cube * atoms[:, 7:10], cube, copies)
    velocities = np.tile(section("Velocities")[:, 1:] * 100, (copies**3, 1))
    oxygen = Site("OW", 15.9994, -0.8476, 0.3166, 0.1553 * kcal)
    hydrogen = Site("HW", 1.008, 0.4238, 0.1, 0)
    return Workload(
        "water",
        [oxygen, hydrogen, hydrogen],
        cube * copies,
        positions,
        velocities,
        cutoff=1.0,
        timestep=0.002,
        temperature=300,
        energy_unit=kcal,
        temperature_unit=1,
    )


def load(name: str, size: str) -> Workload:
    if not size.isdecimal() or int(size) < 1:
        sys.exit(f"The size must be a positive whole number, not '{size}'.")
    return {"lj": lj, "water": water}[name](int(size))
