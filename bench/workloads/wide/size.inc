# Every job here starts with this file, having set the variable work: the atom-steps that take LAMMPS a few seconds.
# To run one by hand, name this folder: -var dir bench/workloads/wide

variable size   index 30000       # atoms, roughly
variable length index 1           # multiplies the steps
variable steps  equal round(v_length*ternary(v_work/v_size>5,v_work/v_size,5))
variable cells  equal round((v_size/4)^(1/3))     # along each edge of a cube of fcc cells
