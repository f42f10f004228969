NVCC = nvcc
FLAGS = -O2 -std=c++11 -Iinclude -I/usr/local/cuda/include -gencode arch=compute_35,code=sm_35 \
        -gencode=arch=compute_86,code=\"sm_86,compute_86\" -Xcompiler -Wextra,-O2

app: main.o status.o libkernels.a
	$(NVCC) $(FLAGS) main.o status.o -L. -lkernels -L/usr/local/cuda/lib64 -lcudart -lcublas -lcuda -lcudadevrt -o $@
libkernels.a: kernels.o table.o
	$(NVCC) -lib $^ -o $@
%.o: src/%.cu
	$(NVCC) $(FLAGS) -MMD -MP -dc $< -o $@
%.o: src/%.cpp
	$(NVCC) $(FLAGS) -DLABEL=\"last=\" -c $<
%.o: src/%.c
	$(NVCC) -c $<
