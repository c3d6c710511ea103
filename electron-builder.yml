# `npm run package` adds what a release needs: signing, the maintainer, the homepage and the inspector's fuse.

# Systems know an installed app by these two, so they must never change. A screen recorder is called Loom too, and
# Windows would put both in one folder, which either uninstaller would empty.
appId: loom.agent.app
extraMetadata:
  name: loom-app
  desktopName: loom-app.desktop
  author: { name: Loom contributors }

artifactName: Loom-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources/installer
publish: null

# Threads, child processes and programs read the app's files, and Loom turns Electron's reading of archives off.
asar: false
# Each native module uses Node-API, so there is nothing to rebuild, and a rebuild would alter the checkout.
npmRebuild: false
allowMissingDependencies: false
beforePack: ./scripts/lib/package-hooks.mjs
afterExtract: ./scripts/lib/package-hooks.mjs
afterPack: ./scripts/lib/package-hooks.mjs

files:
  - package.json
  - out/{main,preload,renderer}/**
  - '!**/*.{map,ts,mts,cts,tsbuildinfo,flow,snap,test.js,test.mjs}'
  - '!**/node_modules/{@types,undici-types,node-addon-api}{,/**}'
  # Its build/ folder holds the build for Node 20, which the package would prefer to its own binaries.
  - '!node_modules/better-sqlite3/{build,deps,src}{,/**}'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/node-pty/{node-addon-api,scripts,src,third_party}{,/**}'
  - '!node_modules/node-pty/deps/winpty/!(LICENSE){,/**}'
  - '!node_modules/node-pty/prebuilds/!(${platform}-${arch}){,/**}'
  - '!node_modules/@napi-rs/*-musl{,/**}'
  # Loom takes only the proxy and the Seatbelt profile from this library, and runs none of its helper programs.
  - '!node_modules/@anthropic-ai/sandbox-runtime/vendor{,/**}'
  - '!node_modules/pdfjs-dist/{build,image_decoders,types,web,legacy/image_decoders,legacy/web}{,/**}'
  - '!node_modules/pdfjs-dist/legacy/build/*.{min,sandbox}.mjs'
  - '!node_modules/{undici/docs,node-forge/flash}{,/**}'
  - '!node_modules/docx/dist/*.{iife.js,umd.cjs}'

extraResources:
  - { from: resources/bin/loom, to: bin/loom }
  - { from: docs, to: docs }
  - { from: LICENSE, to: LICENSE.txt }

electronFuses:
  # The loom command, bundled tools, the runner and pictures run on the app's binary.
  runAsNode: true
  # Off, Electron would also drop NODE_EXTRA_CA_CERTS.
  enableNodeOptionsEnvironmentVariable: true
  grantFileProtocolExtraPrivileges: false
  # The window has no cookies, and this would ask for the keychain at each start.
  enableCookieEncryption: false

mac:
  target: [dmg, zip]
  icon: resources/icons/icon.icns
  category: public.app-category.productivity
  hardenedRuntime: true
  entitlements: resources/installer/entitlements.plist
  entitlementsInherit: resources/installer/entitlements.plist
  # Data, which the app's signature covers. Each would otherwise be signed by itself.
  signIgnore: ['/Resources/(app|docs)/.*\.(bcmap|pfb|ttf|woff2|icc|png|wasm)$']
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]
    NSDesktopFolderUsageDescription: Loom reads and changes files in the folder that you open, which is on your Desktop.
    NSDocumentsFolderUsageDescription: Loom reads and changes files in the folder that you open, which is in Documents.
    NSDownloadsFolderUsageDescription: Loom reads and changes files in the folder that you open, which is in Downloads.
    NSRemovableVolumesUsageDescription: Loom reads and changes files in the folder that you open, which is on a removable disk.
    NSNetworkVolumesUsageDescription: Loom reads and changes files in the folder that you open, which is on a network disk.
    NSLocalNetworkUsageDescription: Loom connects to the model servers and MCP servers on your network that you set up.
    NSAppleEventsUsageDescription: A command or an MCP server that Loom runs for you wants to control another app.

win:
  target: nsis
  icon: resources/icons/icon.ico
  extraResources:
    - { from: resources/bin/loom.cmd, to: bin/loom.cmd }
nsis:
  oneClick: true
  perMachine: false
  include: resources/installer/path.nsh

# No mimeTypes: on many desktops, an app that declares folders takes them over from the file manager.
linux:
  target: [AppImage, deb]
  icon: resources/icons
  category: Development
  synopsis: Work with an AI model in a folder
  syncDesktopName: true
  extraResources:
    - { from: resources/icons/128x128.png, to: icon.png }
  # This takes the place of electron-builder's own.
  extraFiles:
    - { from: resources/installer/AppRun, to: AppRun }
# This runtime needs no libfuse2, which Ubuntu no longer installs.
toolsets:
  appimage: 1.0.3
deb:
  # electron-builder's own scripts add an AppArmor profile. On Ubuntu 24.04 it allows the user namespaces that
  # Chromium and bubblewrap need.
  packageCategory: devel
  depends:
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libatspi2.0-0t64 | libatspi2.0-0
    - libgbm1
    - libnotify4
    - libnss3
    - libsecret-1-0
    - libxss1
    - libxtst6
    - xdg-utils
    - bubblewrap
    - socat
  recommends: [git]
  fpm: [resources/installer/deb-command=/usr/bin/loom]
