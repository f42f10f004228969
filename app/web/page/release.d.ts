// The files of one release, which tools/pack.js lists. Addresses are relative to the site.

export interface Download {
    address: string;
    bytes: number;
}

export const release: {
    folder: string;
    application: Download;
    data: Download;
    clang: Download;
    smallFiles: string[];
};
