; Inno Setup recipe. build.py passes /DVersion. Installs for the current user; the profile survives uninstalling.
#define Window "{app}\clew-window.exe"
#define Client "Software\Clients\StartMenuInternet\Clew"

[Setup]
AppId=Clew
AppName=Clew
AppVersion={#Version}
AppPublisher=The Clew authors
DefaultDirName={autopf}\Clew
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SourceDir=..\..
LicenseFile=LICENSE
SetupIconFile=build\staging\clew.ico
UninstallDisplayIcon={#Window}
OutputDir=dist
OutputBaseFilename=clew-{#Version}-windows-setup
Compression=lzma2
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\clew\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Clew"; Filename: "{#Window}"

[Registry]
Root: HKA; Subkey: "Software\Classes\ClewHTML"; ValueType: string; ValueData: "Web page"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\ClewHTML\shell\open\command"; ValueType: string; ValueData: """{#Window}"" open -- ""%1"""
Root: HKA; Subkey: "{#Client}"; ValueType: string; ValueData: "Clew"; Flags: uninsdeletekey
Root: HKA; Subkey: "{#Client}\shell\open\command"; ValueType: string; ValueData: """{#Window}"""
Root: HKA; Subkey: "{#Client}\Capabilities"; ValueType: string; ValueName: "ApplicationName"; ValueData: "Clew"
Root: HKA; Subkey: "{#Client}\Capabilities"; ValueType: string; ValueName: "ApplicationDescription"; ValueData: "A browser that remembers what you read"
Root: HKA; Subkey: "{#Client}\Capabilities\URLAssociations"; ValueType: string; ValueName: "http"; ValueData: "ClewHTML"
Root: HKA; Subkey: "{#Client}\Capabilities\URLAssociations"; ValueType: string; ValueName: "https"; ValueData: "ClewHTML"
Root: HKA; Subkey: "{#Client}\Capabilities\FileAssociations"; ValueType: string; ValueName: ".html"; ValueData: "ClewHTML"
Root: HKA; Subkey: "Software\RegisteredApplications"; ValueType: string; ValueName: "Clew"; ValueData: "{#Client}\Capabilities"; Flags: uninsdeletevalue

[Run]
Filename: "{#Window}"; Description: "Open Clew"; Flags: nowait postinstall skipifsilent
