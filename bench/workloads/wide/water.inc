# Water molecules on a lattice, at the density of the liquid. It has no potential yet.

variable        n equal round((v_size/3)^(1/3))
units           real
atom_style      full
lattice         sc 3.104 origin 0.5 0.5 0.5
region          cell block 0 $n 0 $n 0 $n
include         ${dir}/molecules.inc
create_atoms    0 box mol water 2718
