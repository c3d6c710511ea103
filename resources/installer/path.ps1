param([ValidateSet('add', 'remove')] [string] $Action, [string] $Folder)
$ErrorActionPreference = 'Stop'

# Through the registry, since SetEnvironmentVariable would write out each %VARIABLE% in the other entries for good.
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ })
$others = @($entries | Where-Object { $_.TrimEnd('\') -ne $Folder })
$isThere = $others.Count -lt $entries.Count

if ($Action -eq 'add' -and -not $isThere) {
  $key.SetValue('Path', (($entries + $Folder) -join ';'), 'ExpandString')
} elseif ($Action -eq 'remove' -and $isThere) {
  $key.SetValue('Path', ($others -join ';'), 'ExpandString')
}
