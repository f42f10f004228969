// What the page says by itself, mostly before the application runs. Spanish and Russian are model-translated.

const LANGUAGES = ["en", "es", "ru"];
const WORDS = {
    loading: ["Loading…", "Cargando…", "Загрузка…"],
    compiler: ["Downloading the compiler", "Descargando el compilador", "Загружается компилятор"],
    pack: ["Downloading the lessons", "Descargando las lecciones", "Загружаются уроки"],
    noWebGl: [
        "Warpbook draws with WebGL 2, which this browser lacks or has switched off. Turn on hardware acceleration in its settings, or use a recent Chrome, Edge or Firefox.",
        "Warpbook dibuja con WebGL 2, que este navegador no tiene o ha desactivado. Activa la aceleración por hardware en sus ajustes, o usa un Chrome, Edge o Firefox reciente.",
        "Warpbook рисует с помощью WebGL 2, а в этом браузере его нет или он выключен. Включите аппаратное ускорение в настройках или возьмите свежий Chrome, Edge или Firefox.",
    ],
    notSecure: [
        "Warpbook needs an address that begins with https://, or with http://localhost.",
        "Warpbook necesita una dirección que empiece por https:// o por http://localhost.",
        "Для Warpbook нужен адрес, который начинается с https:// или с http://localhost.",
    ],
    noStorage: [
        "Warpbook cannot start, because the browser does not let this site store data. Allow cookies and site data for it, or leave the private window, and then reload the page.",
        "Warpbook no puede arrancar porque el navegador no deja que este sitio guarde datos. Permite las cookies y los datos del sitio, o sal de la ventana privada, y recarga la página.",
        "Warpbook не может запуститься: браузер не даёт этому сайту хранить данные. Разрешите для него cookie и данные сайтов или выйдите из приватного окна, а затем обновите страницу.",
    ],
    inFrame: [
        "Warpbook cannot run inside another page. Open it in a tab of its own.",
        "Warpbook no puede funcionar dentro de otra página. Ábrelo en su propia pestaña.",
        "Warpbook не работает внутри другой страницы. Откройте его в отдельной вкладке.",
    ],
    tooOld: [
        "This browser is too old for Warpbook. Use a recent Chrome, Edge or Firefox.",
        "Este navegador es demasiado antiguo para Warpbook. Usa un Chrome, Edge o Firefox reciente.",
        "Этот браузер слишком стар для Warpbook. Возьмите свежий Chrome, Edge или Firefox.",
    ],
    notDownloaded: [
        "Warpbook could not be downloaded. Check your connection, and reload the page.",
        "No se pudo descargar Warpbook. Comprueba tu conexión y recarga la página.",
        "Не удалось загрузить Warpbook. Проверьте соединение и обновите страницу.",
    ],
    stopped: [
        "Warpbook has stopped. Reload the page to go on with the work that was stored.",
        "Warpbook se ha detenido. Recarga la página para seguir con el trabajo guardado.",
        "Warpbook остановился. Обновите страницу, чтобы продолжить с сохранённой работы.",
    ],
    notStored: [
        "The browser does not let this site store your work, so it will be gone when you close the tab. The Lessons tab can export your progress.",
        "El navegador no deja que este sitio guarde tu trabajo, así que se perderá al cerrar la pestaña. La pestaña Lecciones puede exportar tu progreso.",
        "Браузер не даёт этому сайту хранить вашу работу, и она пропадёт, когда вы закроете вкладку. На вкладке «Уроки» прогресс можно экспортировать.",
    ],
    notOffline: [
        "The browser has no room to keep Warpbook, so it will not work offline.",
        "El navegador no tiene sitio para guardar Warpbook, así que no funcionará sin conexión.",
        "В браузере нет места для Warpbook, поэтому без сети он работать не будет.",
    ],
    packNotStored: [
        "The browser could not store {}, so open it again next time.",
        "El navegador no pudo guardar {}, así que vuelve a abrirlo la próxima vez.",
        "Браузер не смог сохранить {}, поэтому в следующий раз откройте его снова.",
    ],
    packElsewhere: [
        "The lessons {} are on another site. Download that file, and drop it on this page.",
        "Las lecciones {} están en otro sitio. Descarga ese archivo y suéltalo en esta página.",
        "Уроки {} находятся на другом сайте. Скачайте этот файл и перетащите его на эту страницу.",
    ],
    packMissing: [
        "The lessons {} could not be downloaded. Check the link and your connection.",
        "No se pudieron descargar las lecciones {}. Comprueba el enlace y tu conexión.",
        "Не удалось загрузить уроки {}. Проверьте ссылку и соединение.",
    ],
    tooLarge: [
        "{} is larger than the browser's limit of 64 MB.",
        "{} supera el límite del navegador, que es de 64 MB.",
        "{} больше предела для браузера — 64 МБ.",
    ],
    unreadable: [
        "{} cannot be read. If it is a folder, make a zip file of it.",
        "No se puede leer {}. Si es una carpeta, comprímela en un archivo zip.",
        "Не удаётся прочитать {}. Если это папка, упакуйте её в zip-файл.",
    ],
    notCopied: [
        "The browser did not let this page write to the clipboard.",
        "El navegador no dejó que esta página escribiera en el portapapeles.",
        "Браузер не дал этой странице записать в буфер обмена.",
    ],
};

/** @typedef {keyof typeof WORDS} Sentence */

export const systemLanguage =
    navigator.languages.map((tag) => tag.split("-")[0]).find((code) => LANGUAGES.includes(code)) ?? "en";
document.documentElement.lang = systemLanguage;

/**
 * In the page's language, which follows the application's once that runs.
 * @param {Sentence} sentence
 * @param {string} [name] for the sentence's gap
 */
export function say(sentence, name = "") {
    const language = Math.max(LANGUAGES.indexOf(document.documentElement.lang), 0);
    return WORDS[sentence][language].replace("{}", () => name);
}
