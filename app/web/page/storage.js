// The user's stored files. They are kept in IndexedDB, one record for each, and the application reads a copy in its
// memory. docs/stored-files.md gives the format.

/** @typedef {{ path: string, contents: Uint8Array, modified: number }} StoredFile */

export const HOME = "/stored";
const FORMAT = 1;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
    new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

export class Storage {
    /** @type {Promise<IDBDatabase> | undefined} */
    #database;
    /** @type {Map<string, number>} when each file that has been copied was modified */
    #copied = new Map();
    /** @type {Map<string, (value?: unknown) => void>} */
    #unlockers = new Map();

    /** @param {import("./warpbook.js").FileSystem} files */
    constructor(files) {
        this.files = files;
        files.mkdirTree(HOME);
    }

    /** @param {IDBTransactionMode} mode */
    async #begin(mode) {
        try {
            if (!this.#database) {
                const opening = indexedDB.open("warpbook", FORMAT);
                opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
                this.#database = resultOf(opening);
            }
            const database = await this.#database;
            database.onversionchange = () => database.close();
            return database.transaction("files", mode).objectStore("files");
        } catch (error) {
            this.#database = undefined; // the next try opens it again, as after the user has cleared it
            throw error;
        }
    }

    /** @param {(records: IDBObjectStore) => void} change */
    async #commit(change) {
        const records = await this.#begin("readwrite");
        change(records);
        await new Promise((resolve, reject) => {
            records.transaction.oncomplete = resolve;
            records.transaction.onabort = () => reject(records.transaction.error);
        });
    }

    /** @param {StoredFile} file */
    #copy({ path, contents, modified }) {
        this.files.mkdirTree(folderOf(HOME + path));
        this.files.writeFile(HOME + path, contents);
        this.files.utime(HOME + path, modified, modified);
        this.#copied.set(path, modified);
    }

    /** @param {string} path */
    #forget(path) {
        if (this.#copied.delete(path)) this.files.unlink(HOME + path);
    }

    /**
     * Takes in what other tabs have stored.
     * @param {string} folder
     */
    async refresh(folder) {
        const start = `${folder.slice(HOME.length)}/`;
        const records = await this.#begin("readonly");
        /** @type {StoredFile[]} */
        const found = await resultOf(records.getAll(IDBKeyRange.bound(start, `${start}\uffff`)));
        for (const path of this.#copied.keys())
            if (path.startsWith(start) && !found.some((file) => file.path === path)) this.#forget(path);
        for (const file of found) if (this.#copied.get(file.path) !== file.modified) this.#copy(file);
    }

    /** @param {string} folder */
    async lock(folder) {
        await new Promise((locked, failed) => {
            const hold = () => new Promise((unlock) => locked(this.#unlockers.set(folder, unlock)));
            navigator.locks.request(`warpbook store ${folder}`, hold).catch(failed);
        });
        await this.refresh(folder).catch((error) => {
            this.unlock(folder);
            throw error;
        });
    }

    /** @param {string} folder */
    unlock(folder) {
        this.#unlockers.get(folder)?.();
    }

    /**
     * @param {string} file
     * @param {Uint8Array} contents
     */
    async write(file, contents) {
        const path = file.slice(HOME.length);
        // The time also tells one version from the next, so it never repeats.
        const record = { path, contents, modified: Math.max(Date.now(), (this.#copied.get(path) ?? 0) + 1) };
        await this.#commit((records) => records.put(record));
        this.#copy(record);
    }

    /** @param {string} file */
    async remove(file) {
        await this.#commit((records) => records.delete(file.slice(HOME.length)));
        this.#forget(file.slice(HOME.length));
    }
}
