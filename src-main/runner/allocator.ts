/**
 * On Linux, Electron lends its allocator to every library, and that crashes on an aligned block of over 1 GB, such as
 * a model's context. This binds the one library of llama.cpp that allocates those blocks to the system's allocator.
 * It runs in the model's process, and travels there as text.
 */
export function useSystemAllocator(): void {
  const [RTLD_NOW, RTLD_DEEPBIND, RTLD_NODELETE] = [0x2, 0x8, 0x1000]
  const dlopen = process.dlopen.bind(process)

  function preload(file: string, flags: number): void {
    try {
      dlopen({ exports: {} }, file, RTLD_NOW | RTLD_NODELETE | flags)
    } catch (error) {
      // Node finds that this is no add-on, but it stays loaded.
      if (!String(error).includes('did not self-register')) throw error
    }
  }

  process.dlopen = (...request) => {
    const [, file] = request
    if (file.endsWith('/llama-addon.node')) {
      // This comes first, so that it keeps Electron's allocator: C++ objects pass between all the libraries.
      preload('libstdc++.so.6', 0)
      preload(file.replace(/[^/]+$/, 'libggml-base.so'), RTLD_DEEPBIND)
    }
    dlopen(...request)
  }
}
