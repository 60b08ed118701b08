# What bench/wide compares between engines. LAMMPS, like Whirl, may miss no pair.

neigh_modify    every 1 delay 0 check yes
thermo_style    custom step atoms ke pe press
