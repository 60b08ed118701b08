package org.whirlmd.execution;

/**
 * A device that TornadoVM can reach.
 *
 * @param index the number that selects it
 * @param driver the TornadoVM back end that drives it: CUDA, OPENCL, PTX, SPIRV or METAL
 * @param gpu false for a CPU that poses as a device
 */
public record DeviceInfo(int index, String name, String driver, boolean gpu, long memoryBytes) {}
