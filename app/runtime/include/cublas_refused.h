/* The rest of cuBLAS, which Warpbook does not simulate. It is declared but not defined, so that a program which calls
   it compiles and is then refused by name, while a misspelt name stays the compiler's to report. */
#pragma once
/* NOLINTBEGIN: this is C, with the names of NVIDIA's library */

typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;

/* clang-format off */
#define WARPBOOK_ALGORITHM(n) CUBLAS_GEMM_ALGO##n, CUBLAS_GEMM_ALGO##n##_TENSOR_OP,
#define WARPBOOK_ALGORITHMS(a, b, c, d) WARPBOOK_ALGORITHM(a) WARPBOOK_ALGORITHM(b) WARPBOOK_ALGORITHM(c) WARPBOOK_ALGORITHM(d)
typedef enum {
    WARPBOOK_ALGORITHMS(0, 1, 2, 3) WARPBOOK_ALGORITHMS(4, 5, 6, 7) WARPBOOK_ALGORITHMS(8, 9, 10, 11)
    WARPBOOK_ALGORITHMS(12, 13, 14, 15) WARPBOOK_ALGORITHMS(16, 17, 18, 19) WARPBOOK_ALGORITHMS(20, 21, 22, 23)
    CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT_TENSOR_OP = 99, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

/* Any arguments will do, and in the older interface the first is no handle. */
#if defined(__cplusplus) || __STDC_VERSION__ > 201710L
#define WARPBOOK_ANY ...
#else
#define WARPBOOK_ANY
#endif

/* Each has a form with 64-bit sizes too. Most come in single and double precision, real or complex. */
#define WARPBOOK_WIDE(name) cublasStatus_t cublas##name##_64(WARPBOOK_ANY);
#define WARPBOOK_ONE(name) cublasStatus_t cublas##name(WARPBOOK_ANY); WARPBOOK_WIDE(name)
#define WARPBOOK_REAL(name) WARPBOOK_ONE(S##name) WARPBOOK_ONE(D##name)
#define WARPBOOK_COMPLEX(name) WARPBOOK_ONE(C##name) WARPBOOK_ONE(Z##name)
#define WARPBOOK_ALL(name) WARPBOOK_REAL(name) WARPBOOK_COMPLEX(name)
#define WARPBOOK_REST(name) WARPBOOK_WIDE(S##name) WARPBOOK_WIDE(D##name) WARPBOOK_COMPLEX(name)

#ifdef __cplusplus
extern "C" {
#endif

WARPBOOK_REST(axpy) WARPBOOK_REST(scal) WARPBOOK_REST(copy) WARPBOOK_REST(swap) WARPBOOK_REST(gemv) WARPBOOK_REST(gemm)
WARPBOOK_WIDE(Sdot) WARPBOOK_WIDE(Ddot) WARPBOOK_WIDE(Snrm2) WARPBOOK_WIDE(Dnrm2) WARPBOOK_WIDE(Sasum) WARPBOOK_WIDE(Dasum)
WARPBOOK_WIDE(Isamax) WARPBOOK_WIDE(Idamax) WARPBOOK_WIDE(Isamin) WARPBOOK_WIDE(Idamin)

WARPBOOK_ALL(rot) WARPBOOK_ALL(rotg) WARPBOOK_REAL(rotm) WARPBOOK_REAL(rotmg) WARPBOOK_COMPLEX(dotu) WARPBOOK_COMPLEX(dotc)
WARPBOOK_ONE(Scnrm2) WARPBOOK_ONE(Dznrm2) WARPBOOK_ONE(Scasum) WARPBOOK_ONE(Dzasum) WARPBOOK_ONE(Csscal) WARPBOOK_ONE(Zdscal)
WARPBOOK_ONE(Csrot) WARPBOOK_ONE(Zdrot) WARPBOOK_ONE(Icamax) WARPBOOK_ONE(Izamax) WARPBOOK_ONE(Icamin) WARPBOOK_ONE(Izamin)

WARPBOOK_ALL(gbmv) WARPBOOK_ALL(symv) WARPBOOK_ALL(syr) WARPBOOK_ALL(syr2) WARPBOOK_ALL(tbmv) WARPBOOK_ALL(tbsv)
WARPBOOK_ALL(tpmv) WARPBOOK_ALL(tpsv) WARPBOOK_ALL(trmv) WARPBOOK_ALL(trsv) WARPBOOK_REAL(ger) WARPBOOK_REAL(sbmv)
WARPBOOK_REAL(spmv) WARPBOOK_REAL(spr) WARPBOOK_REAL(spr2) WARPBOOK_COMPLEX(geru) WARPBOOK_COMPLEX(gerc)
WARPBOOK_COMPLEX(hemv) WARPBOOK_COMPLEX(hbmv) WARPBOOK_COMPLEX(hpmv) WARPBOOK_COMPLEX(her) WARPBOOK_COMPLEX(her2)
WARPBOOK_COMPLEX(hpr) WARPBOOK_COMPLEX(hpr2) WARPBOOK_ALL(gemvBatched) WARPBOOK_ALL(gemvStridedBatched)

WARPBOOK_ALL(symm) WARPBOOK_ALL(syrk) WARPBOOK_ALL(syr2k) WARPBOOK_ALL(syrkx) WARPBOOK_ALL(trmm) WARPBOOK_ALL(trsm)
WARPBOOK_COMPLEX(hemm) WARPBOOK_COMPLEX(herk) WARPBOOK_COMPLEX(her2k) WARPBOOK_COMPLEX(herkx) WARPBOOK_COMPLEX(gemm3m)
WARPBOOK_ALL(gemmBatched) WARPBOOK_ALL(gemmStridedBatched) WARPBOOK_REAL(gemmGroupedBatched) WARPBOOK_ALL(trsmBatched)
WARPBOOK_ONE(Hgemm) WARPBOOK_ONE(HgemmBatched) WARPBOOK_ONE(HgemmStridedBatched)

WARPBOOK_ALL(geam) WARPBOOK_ALL(dgmm) WARPBOOK_ALL(tpttr) WARPBOOK_ALL(trttp) WARPBOOK_ALL(getrfBatched)
WARPBOOK_ALL(getrsBatched) WARPBOOK_ALL(getriBatched) WARPBOOK_ALL(matinvBatched) WARPBOOK_ALL(geqrfBatched)
WARPBOOK_ALL(gelsBatched) WARPBOOK_ONE(GemmEx) WARPBOOK_ONE(SgemmEx) WARPBOOK_ONE(CgemmEx) WARPBOOK_ONE(GemmBatchedEx)
WARPBOOK_ONE(GemmStridedBatchedEx) WARPBOOK_ONE(GemmGroupedBatchedEx) WARPBOOK_ONE(AxpyEx) WARPBOOK_ONE(DotEx)
WARPBOOK_ONE(DotcEx) WARPBOOK_ONE(Nrm2Ex) WARPBOOK_ONE(ScalEx) WARPBOOK_ONE(CopyEx) WARPBOOK_ONE(SwapEx)
WARPBOOK_ONE(AsumEx) WARPBOOK_ONE(RotEx) WARPBOOK_ONE(IamaxEx) WARPBOOK_ONE(IaminEx) WARPBOOK_ONE(SetSmCountTarget)
WARPBOOK_ONE(GetSmCountTarget)

cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value);
cublasStatus_t cublasLoggerConfigure(int on, int to_stdout, int to_stderr, const char* file);
cublasStatus_t cublasSetVector_64(int64_t n, ...), cublasGetVector_64(int64_t n, ...);
cublasStatus_t cublasSetMatrix_64(int64_t rows, ...), cublasGetMatrix_64(int64_t rows, ...);

#ifdef __cplusplus
}
#endif
/* clang-format on */
/* NOLINTEND */
